import type { Write } from "../../rules/model/writes";
import { attempt } from "../../util/attempt";
import { at, countAt, stringAt } from "../../util/unknown";
import type { Edit } from "../adapter";
import { cardLike, messageById } from "../common/documents";
import { systemSetting } from "../common/settings";
import { addBonus, dieRoll, naturalOf } from "../d20/roll-data";
import { actionOf, ATTACKS, cardAt, referenceOf } from "./data";
import { inlineRoll } from "./inline-roll";
import { type AttackReading, isAttackReading, threatensCritical } from "./read";

type Message = ChatMessage.Implementation;

/** Manoeuvres and weapons with a multiplier of 1 never threaten. If the card's item is gone, assume that it can. */
export function canThreaten(messageId: string | null): boolean {
  const action = actionOf(messageById(messageId));
  return !action?.isCombatManeuver && (action?.ability?.critMult ?? 2) > 1;
}

/** The bonuses that only a confirmation gets. The action's is a formula, and any dice in it count as 0. */
function bonusToConfirm(message: Message): number {
  const action = actionOf(message);
  const formula = action?.critConfirmBonus;
  const roll = formula && attempt(() => Roll.create(formula, action.getRollData?.()).evaluateSync({ strict: false }));
  return (roll ? roll.total : 0) + countAt(message.speakerActor, "system.attributes.attack.critConfirm");
}

/** A confirmation roll on a card of its own. Bonuses bought for the attack were for that d20 alone. */
function confirmationCard(message: Message, reading: AttackReading, id: string, face: number): object {
  const { data, against, veiled } = reading;
  const attackBonus = data.total - (naturalOf(data) ?? 0) - countAt(data, "options.fateShards.bonus");
  const roll = { ...dieRoll(20, face), class: "RollPF", options: { confirms: { id, against, veiled } } };
  addBonus(roll, attackBonus + bonusToConfirm(message));
  return {
    ...cardLike(message),
    flavor: game.i18n.localize("PF1.CriticalConfirmation"),
    content: veiled ? inlineRoll(roll) : String(roll.total),
    rolls: [JSON.stringify(roll)],
  };
}

/** Posts the confirmation of a new threat, and takes it away again with the threat. */
function followThreat(message: Message, reading: AttackReading, isThreat: boolean, d20: () => number): Write[] {
  const hasOwnConfirmation = !!at(message, `${ATTACKS}.${reading.row}.critConfirm`);
  if (hasOwnConfirmation || !canThreaten(message.id) || !systemSetting("critConfirm")) return [];
  const id = `${String(message.id)}.${reading.row}`;
  const data = isThreat
    ? confirmationCard(message, reading, id, d20())
    : game.messages.find(({ rolls }) => stringAt(rolls[0], "options.confirms.id") === id)?.toObject();
  return data ? [{ type: "child", doc: "", name: "ChatMessage", data: { ...data }, remove: !isThreat }] : [];
}

/** A save rolled from a card's list of targets has its total copied there, unless a later save has replaced it. */
function followSave(message: Message, from: number, to: number): Write[] {
  const asker = cardAt(referenceOf(message));
  const save = String(at(message, "system.subject.save"));
  const { scene, token } = message.speaker;
  const path = `flags.pf1.targetDefense.Scene.${String(scene)}.Token.${String(token)}.save.${save}`;
  if (!asker?.uuid || at(asker, path) !== from) return [];
  return [{ type: "patch", doc: asker.uuid, to: { [path]: to }, from: { [path]: from } }];
}

export function follow(message: Message, before: Edit, after: Edit, d20: () => number): Write[] {
  const { reading } = after;
  if (!isAttackReading(reading)) return followSave(message, before.data.total, after.data.total);
  const threatChanged = reading.key === "attack" && threatensCritical(before) !== threatensCritical(after);
  return threatChanged ? followThreat(message, reading, threatensCritical(after), d20) : [];
}
