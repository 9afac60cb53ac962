import { FAILURE, SUCCESS } from "../../rules/model/degrees";
import type { RollKind } from "../../rules/model/world";
import { at } from "../../util/unknown";
import type { D20Reading, DamageReading, Edit, MessageData, ParsedMessage } from "../adapter";
import { messageById } from "../common/documents";
import { systemSetting } from "../common/settings";
import { d20Of, parseRoll } from "../d20/roll-data";
import { type Attack, cardAt, cardOf, optionsOf } from "./data";

/** A d20 of an attack card, and where it is kept: in which of the card's attacks, and as which of its two rolls. */
export interface AttackReading extends D20Reading {
  row: number;
  key: "attack" | "critConfirm";
}

/** The rolls of an action's card. Each damage knows which of the card's attacks it is in. */
interface ActionReading {
  d20s: AttackReading[];
  damage: (DamageReading & { row: number })[];
}

type Thrown = Pick<D20Reading, "data" | "fixed" | "armed">;

export const isAttackReading = (reading: D20Reading): reading is AttackReading => "row" in reading;

/** Whether an attack threatens a critical hit. */
export const threatensCritical = ({ data, natural }: Edit): boolean => natural >= (optionsOf(data).critical ?? 20);

/** The kind of check that the system's `subject` names. */
export function kindOf(subject: unknown): RollKind {
  if (!subject) return "unknown";
  if (at(subject, "save")) return "save";
  if (at(subject, "skill")) return "skill";
  return at(subject, "core") === "init" ? "initiative" : "check";
}

function readRoll(stored: unknown): Thrown | undefined {
  const data = parseRoll(stored);
  if (!data || !d20Of(data)) return undefined;
  const { staticRoll, fateShards } = optionsOf(data);
  // Take 10 and Take 20 keep a d20 term, with its face overwritten.
  return { data, fixed: staticRoll !== undefined, armed: fateShards.ids };
}

/** With Obscure Inline Rolls on, only a roll's author and those who may observe its actor see more than its total. */
function obscurityOf({ _id, author }: MessageData): Pick<D20Reading, "veiled" | "dieShownTo"> {
  if (!systemSetting("obscureInlineRolls")) return { veiled: false };
  const actor = messageById(_id)?.speakerActor;
  const viewers = game.users.filter((user) => user.id === author || !!actor?.testUserPermission(user, "OBSERVER"));
  return { veiled: true, dieShownTo: viewers.map(({ id }) => id) };
}

const sumOf = (parts: Attack["damage"]): number => parts.reduce((sum, { total }) => sum + total, 0);

/** Adds one attack to the reading of its card: its d20, its confirmation and its damage, as far as it has them. */
function addAttack(card: ActionReading, entry: Attack, row: number, message: MessageData, against: string[]): void {
  const link = { row, against, action: `ChatMessage.${message._id}` };
  const [attack, confirmation] = [readRoll(entry.attack), readRoll(entry.critConfirm)];
  const label = optionsOf(attack?.data).flavor;
  const shared = { ...link, kind: "attack", ...obscurityOf(message) } as const;
  const attackIndex = attack && card.d20s.push({ ...shared, ...attack, key: "attack", label }) - 1;
  const confirmationIndex =
    confirmation &&
    card.d20s.push({
      ...shared,
      ...confirmation,
      key: "critConfirm",
      label: [label, optionsOf(confirmation.data).flavor].join(": "),
      range: [FAILURE, SUCCESS],
      moot: (edits) => edits.some((edit) => edit.index === attackIndex && !threatensCritical(edit)),
    }) - 1;
  const [main] = entry.damage;
  // Healing is rolled as damage. Only its buttons, which carry a negative amount, tell the two apart.
  if (!main || message.content.includes('data-value="-')) return;
  const total = sumOf(entry.damage);
  const { kind } = main;
  card.damage.push({ ...link, label, total, kind, attack: attackIndex, confirmation: confirmationIndex });
}

/** Reads each attack, confirmation and damage of an action's card. */
export function readAction(message: MessageData): ActionReading {
  const card: ActionReading = { d20s: [], damage: [] };
  const { attacks, targets } = cardOf(message);
  attacks.forEach((entry, row) => addAttack(card, entry, row, message, targets));
  return card;
}

/** Success or failure. A natural 1 or 20 settles a save, but not a skill or ability check. */
const degreeAgainst =
  (dc: number, kind: RollKind) =>
  (natural: number, total: number): number => {
    const isSettled = kind === "save" && (natural === 1 || natural === 20);
    return (isSettled ? natural === 20 : total >= dc) ? SUCCESS : FAILURE;
  };

function readCheck(message: MessageData, roll: Thrown): D20Reading {
  const card = cardOf(message);
  const kind = kindOf(card.subject);
  const dc = card.dc ?? optionsOf(roll.data).dc;
  return {
    ...roll,
    kind,
    action: card.reference,
    against: [cardOf(cardAt(card.reference)?._source).actor ?? []].flat(),
    ...obscurityOf(message),
    // The card says "Success" or "Failure" to everyone. The setting hides only the DC beside it.
    outcomeShown: dc !== undefined,
    shown: dc !== undefined && systemSetting("obscureSaveDCs") === false,
    degree: dc === undefined ? undefined : degreeAgainst(dc, kind),
  };
}

/** Reads an action's card, a check, or a confirmation that the module posted. */
export function read(message: MessageData): ParsedMessage | undefined {
  if (cardOf(message).attacks.length) return readAction(message);
  const roll = readRoll(message.rolls[0]);
  if (!roll || message.rolls.length > 1) return undefined;
  const { confirms } = optionsOf(roll.data);
  if (confirms) {
    const { against, veiled } = confirms;
    return {
      d20s: [
        { ...roll, kind: "attack", range: [FAILURE, SUCCESS], against, veiled, ...(veiled && obscurityOf(message)) },
      ],
      damage: [],
    };
  }
  return roll.data.class === "D20RollPF" ? { d20s: [readCheck(message, roll)], damage: [] } : undefined;
}
