import type { Write } from "../../rules/ledger/writes";
import type { Edit } from "../adapter";
import { addBonus, dieRoll, naturalOf, type RollData } from "../d20/roll-data";
import { attempt } from "../../util/attempt";
import { posted } from "../common/documents";
import { setting } from "../common/settings";
import { at, callAt, countAt, numberAt, stringAt } from "../../util/unknown";
import { askerOf, ATTACKS, type AttackReading, threatens } from "./read";

type Message = ChatMessage.Implementation;

/** Manoeuvres and weapons with a multiplier of 1 never threaten. An action that is gone is taken to. */
export function canThreaten(messageId: unknown): boolean {
  const action = at(posted(messageId), "actionSource");
  return !at(action, "isCombatManeuver") && (numberAt(action, "ability.critMult") ?? 2) > 1;
}

/** A roll as the `data-roll` of an inline roll. */
// eslint-disable-next-line @typescript-eslint/no-deprecated -- Foundry reads this back with `unescape`.
export const packed = (data: RollData): string => escape(JSON.stringify(data));

/** The content of a veiled confirmation. The system obscures inline rolls, but not a card that core draws. */
export const inlineRoll = (data: RollData): string =>
  `<a class="inline-roll inline-result inline-dsn-hidden" data-roll="${packed(data)}">${data.total}</a>`;

/** An action's bonus to confirm is a formula. Dice in it cannot be thrown here. */
function confirmBonus(action: unknown): number {
  const formula = stringAt(action, "critConfirmBonus");
  if (!formula) return 0;
  const roll = attempt(() =>
    Roll.create(formula, callAt(action, "getRollData") as never).evaluateSync({ strict: false }),
  );
  return roll?.total ?? 0;
}

/** A confirmation roll on a card of its own. Bonuses bought for the attack were for that d20 alone. */
function confirmation(message: Message, { data, against, veiled }: AttackReading, id: string, face: number): object {
  const number =
    data.total -
    (naturalOf(data) ?? 0) -
    countAt(data, "options.fateShards.bonus") +
    confirmBonus(at(message, "actionSource")) +
    countAt(message, "speakerActor.system.attributes.attack.critConfirm");
  const roll = { ...dieRoll(20, face), class: "RollPF", options: { confirms: { id, against, veiled } } };
  addBonus(roll, number);
  const { author, speaker, whisper, blind } = message.toObject();
  const flavor = game.i18n.localize("PF1.CriticalConfirmation");
  const content = veiled ? inlineRoll(roll) : String(roll.total);
  return {
    _id: foundry.utils.randomID(),
    author,
    speaker,
    whisper,
    blind,
    flavor,
    content,
    rolls: [JSON.stringify(roll)],
  };
}

/** Posts the confirmation of a new threat, and takes it away again with the threat. */
function followThreat(message: Message, before: Edit, after: Edit, d20: () => number): Write[] {
  const reading = after.reading as AttackReading;
  const confirmed = at(message, `${ATTACKS}.${reading.row}.critConfirm`);
  if (confirmed || threatens(before) === threatens(after) || !canThreaten(message.id) || !setting("critConfirm"))
    return [];
  const id = `${String(message.id)}.${reading.row}`;
  const data = threatens(after)
    ? confirmation(message, reading, id, d20())
    : game.messages.find((other) => at(other, "rolls.0.options.confirms.id") === id)?.toObject();
  return data ? [{ type: "child", doc: "", name: "ChatMessage", data: { ...data }, remove: !threatens(after) }] : [];
}

/** A save rolled from a card's list of targets has its total copied there. */
function followSave(message: Message, before: Edit, after: Edit): Write[] {
  const asker = askerOf(message);
  const doc = stringAt(asker, "uuid");
  const { scene, token } = message.speaker;
  const save = stringAt(message, "system.subject.save");
  const path = `flags.pf1.targetDefense.Scene.${String(scene)}.Token.${String(token)}.save.${String(save)}`;
  const from = before.data.total;
  return doc && at(asker, path) === from
    ? [{ type: "patch", doc, to: { [path]: after.data.total }, from: { [path]: from } }]
    : [];
}

export const follow = (message: Message, before: Edit, after: Edit, d20: () => number): Write[] =>
  (at(after.reading, "key") === "attack" ? followThreat : followSave)(message, before, after, d20);
