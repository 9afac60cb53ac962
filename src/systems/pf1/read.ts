import { FAILURE, SUCCESS } from "../../rules/model/degrees";
import type { RollKind } from "../../rules/model/world";
import { at, countAt, isSetAt, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import type { D20Reading, DamageReading, Edit, MessageData, ParsedMessage } from "../adapter";
import { messageById } from "../common/documents";
import { systemSetting } from "../common/settings";
import { d20Of, parseRoll } from "../d20/roll-data";
import { askersAt, ATTACKS, referenceOf } from "./data";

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
export const threatensCritical = ({ data, natural }: Edit): boolean =>
  natural >= (numberAt(data, "options.critical") ?? 20);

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
  // Take 10 and Take 20 keep a d20 term, with its face overwritten.
  const fixed = numberAt(data, "options.staticRoll") !== undefined;
  return { data, fixed, armed: stringsAt(data, "options.fateShards.ids") };
}

/** With Obscure Inline Rolls on, only a roll's author and those who may observe its actor see more than its total. */
function obscurityOf({ _id, author }: MessageData): Pick<D20Reading, "veiled" | "dieShownTo"> {
  if (!systemSetting("obscureInlineRolls")) return { veiled: false };
  const actor = messageById(_id)?.speakerActor;
  const viewers = game.users.filter((user) => user.id === author || !!actor?.testUserPermission(user, "OBSERVER"));
  return { veiled: true, dieShownTo: viewers.map(({ id }) => id) };
}

const labelOf = (roll?: Thrown): string | undefined => stringAt(roll?.data, "options.flavor");

/** Adds one attack to the reading of its card: its d20, its confirmation and its damage, as far as it has them. */
function addAttack(card: ActionReading, entry: unknown, row: number, message: MessageData): void {
  const link = { row, against: stringsAt(message, "system.targets"), action: `ChatMessage.${message._id}` };
  const [attack, confirmation] = [readRoll(at(entry, "attack")), readRoll(at(entry, "critConfirm"))];
  const label = labelOf(attack);
  const shared = { ...link, kind: "attack", ...obscurityOf(message) } as const;
  const attackIndex = attack && card.d20s.push({ ...shared, ...attack, key: "attack", label }) - 1;
  const confirmationIndex =
    confirmation &&
    card.d20s.push({
      ...shared,
      ...confirmation,
      key: "critConfirm",
      label: [label, labelOf(confirmation)].join(": "),
      range: [FAILURE, SUCCESS],
      moot: (edits) => edits.some((edit) => edit.index === attackIndex && !threatensCritical(edit)),
    }) - 1;
  const parts = listAt(entry, "damage");
  // Healing is rolled as damage. Only its buttons, which carry a negative amount, tell the two apart.
  if (!parts.length || message.content.includes('data-value="-')) return;
  const total = parts.reduce((sum: number, part) => sum + countAt(part, "total"), 0);
  const [kind] = stringsAt(parts[0], "options.damageType");
  card.damage.push({ ...link, label, total, kind, attack: attackIndex, confirmation: confirmationIndex });
}

/** Reads each attack, confirmation and damage of an action's card. */
export function readAction(message: MessageData): ActionReading {
  const card: ActionReading = { d20s: [], damage: [] };
  listAt(message, ATTACKS).forEach((entry, row) => addAttack(card, entry, row, message));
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
  const kind = kindOf(at(message, "system.subject"));
  const dc = numberAt(message, "system.dc") ?? numberAt(roll.data, "options.dc");
  return {
    ...roll,
    kind,
    action: referenceOf(message),
    against: askersAt(referenceOf(message)),
    ...obscurityOf(message),
    // The card says "Success" or "Failure" to everyone. The setting hides only the DC beside it.
    outcomeShown: dc !== undefined,
    shown: dc !== undefined && systemSetting("obscureSaveDCs") === false,
    degree: dc === undefined ? undefined : degreeAgainst(dc, kind),
  };
}

/** A confirmation that the module posted says in its options which attack it confirms. */
function readConfirmation(message: MessageData, roll: Thrown): D20Reading {
  const against = stringsAt(roll.data, "options.confirms.against");
  const veiled = isSetAt(roll.data, "options.confirms.veiled");
  return { ...roll, kind: "attack", range: [FAILURE, SUCCESS], against, veiled, ...(veiled && obscurityOf(message)) };
}

/** Reads an action's card, a check, or a confirmation that the module posted. */
export function read(message: MessageData): ParsedMessage | undefined {
  if (listAt(message, ATTACKS).length) return readAction(message);
  const roll = readRoll(message.rolls[0]);
  if (!roll || message.rolls.length > 1) return undefined;
  if (roll.data.options?.confirms) return { d20s: [readConfirmation(message, roll)], damage: [] };
  return roll.data.class === "D20RollPF" ? { d20s: [readCheck(message, roll)], damage: [] } : undefined;
}
