import type { RollKind } from "../../rules/world";
import type { ParsedMessage, D20Reading, DamageReading, Edit, MessageData } from "../adapter";
import { d20Of, parseRoll } from "../d20/roll-data";
import { posted } from "../common/documents";
import { setting } from "../common/settings";
import { at, countAt, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";

export const ATTACKS = "system.rolls.attacks";

/** A d20 of an attack card, and where it is kept: in which of the card's attacks, and as which of its two rolls. */
export interface AttackReading extends D20Reading {
  row: number;
  key: "attack" | "critConfirm";
}

export const threatens = ({ data, natural }: Edit): boolean => natural >= (numberAt(data, "options.critical") ?? 20);

/** The kind of check that a pf1 `subject` names. */
export function kindOf(subject: unknown): RollKind {
  if (at(subject, "save")) return "save";
  if (at(subject, "skill")) return "skill";
  if (at(subject, "core") === "init") return "initiative";
  return subject ? "check" : "unknown";
}

function readRoll(stored: unknown): Pick<D20Reading, "data" | "fixed" | "armed"> | undefined {
  const data = parseRoll(stored);
  if (!data || !d20Of(data)) return undefined;
  // Take 10 and Take 20 keep a d20 term, with its face overwritten.
  const fixed = numberAt(data, "options.staticRoll") !== undefined;
  return { data, fixed, armed: stringsAt(data, "options.fateShards.ids") };
}

/** Reads each attack, confirmation and damage of an action's card. Each damage knows the `row` it is in. */
export function readAction(message: MessageData): {
  d20s: AttackReading[];
  damage: (DamageReading & { row: number })[];
} {
  const card: ReturnType<typeof readAction> = { d20s: [], damage: [] };
  const shared = { against: stringsAt(message, "system.targets"), action: `ChatMessage.${message._id}` };
  // Healing is rolled as damage. Only its buttons, which carry a negative amount, tell the two apart.
  const heals = stringAt(message, "content")?.includes('data-value="-');
  // An action's dice are inline rolls, which this setting reduces to totals for those who may not observe the actor.
  const veiled = !!setting("obscureInlineRolls") && !at(posted(message._id), "speakerActor.hasPlayerOwner");
  listAt(message, ATTACKS).forEach((entry, row) => {
    const first = card.d20s.length;
    const label = stringAt(entry, "attack.options.flavor");
    for (const key of ["attack", "critConfirm"] as const) {
      const roll = readRoll(at(entry, key));
      const confirms = key === "critConfirm" && {
        label: [label, stringAt(roll, "data.options.flavor")].join(": "),
        range: [1, 2] as const,
        moot: (edits: readonly Edit[]) => !!edits[first] && !threatens(edits[first]),
      };
      if (roll) card.d20s.push({ ...shared, ...roll, kind: "attack", row, key, label, veiled, ...confirms });
    }
    const parts = listAt(entry, "damage");
    if (heals || !parts.length) return;
    card.damage.push({
      ...shared,
      row,
      label,
      total: parts.reduce<number>((sum, part) => sum + countAt(part, "total"), 0),
      attack: card.d20s[first] && first,
      kind: stringAt(parts, "0.options.damageType.0"),
    });
  });
  return card;
}

/** The card that asked for a save, by its uuid. */
export const askerOf = (message: unknown): unknown => posted(stringAt(message, "system.reference")?.split(".")[1]);

export function read(message: MessageData): ParsedMessage | undefined {
  if (listAt(message, ATTACKS).length) return readAction(message);
  const roll = readRoll(at(message, "rolls.0"));
  if (!roll || message.rolls.length > 1) return undefined;
  const confirms = at(roll.data, "options.confirms");
  if (confirms) {
    const [against, veiled] = [stringsAt(confirms, "against"), !!at(confirms, "veiled")];
    return { d20s: [{ ...roll, kind: "attack", range: [1, 2], against, veiled }], damage: [] };
  }
  if (roll.data.class !== "D20RollPF") return undefined;

  const kind = kindOf(at(message, "system.subject"));
  const dc = numberAt(message, "system.dc") ?? numberAt(roll.data, "options.dc");
  const asker = askerOf(message);
  const reading: D20Reading = {
    ...roll,
    kind,
    action: stringAt(message, "system.reference"),
    against: [stringAt(asker, "system.actor") ?? []].flat(),
    shown: numberAt(asker, "whisper.length") === 0 && setting("obscureSaveDCs") === false,
  };
  if (dc !== undefined) {
    // A natural 1 or 20 settles a save, but not a skill or ability check.
    reading.degree = (natural, total) =>
      (kind === "save" && (natural === 1 || natural === 20) ? natural === 20 : total >= dc) ? 2 : 1;
  }
  return { d20s: [reading], damage: [] };
}
