import type { RollKind } from "../../rules/world";
import type { ParsedMessage, D20Reading, MessageData } from "../adapter";
import { d20Of, parseRoll, type RollData } from "../d20/roll-data";
import { MODULE_ID } from "../../util/module-id";
import { at, countAt, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import { readDamage } from "./damage-rolls";
import { adjusted, plainDegree } from "./degree";
import { flagAt } from "./flags";
import { actionOf } from "./links";

/** Starts the roll option that records an armed effect on a check. */
export const ARMED = `${MODULE_ID}:armed:`;

// A recovery check is a flat check like any other: it takes no bonus, and the table applies its result.
const KINDS = new Map<unknown, RollKind>([
  ["attack-roll", "attack"],
  ["saving-throw", "save"],
  ["skill-check", "skill"],
  ["perception-check", "skill"],
  ["initiative", "initiative"],
  ["flat-check", "flat"],
]);

export const kindOf = (context: unknown): RollKind => KINDS.get(at(context, "type")) ?? "check";

/** Both parties to an action. Either may be the roller: a save is rolled by the target. */
export const partiesOf = (context: unknown, path: string): string[] =>
  ["origin", "target"].flatMap((role) => stringAt(context, `${role}.${path}`) ?? []);

/** What stands in for the die, as Assurance does. */
export const substitutionOf = (context: unknown): unknown =>
  listAt(context, "substitutions").find((substitution) => at(substitution, "selected"));

/** The degree before adjustments. Where no die was thrown, the number that stood in for it counts. */
export const unadjustedDegree = (context: unknown, data: RollData, natural: number, margin: number): number =>
  plainDegree(d20Of(data) ? natural : countAt(substitutionOf(context), "value"), margin);

function readCheck(message: MessageData, context: unknown, data: RollData): D20Reading {
  const dc = numberAt(context, "dc.value");
  const fixed = !d20Of(data);
  const rerolled = !!(at(context, "isReroll") || data.options?.isReroll);
  // The system decides what to hide as it rolls, and marks it on this line: the degree, and the margin with the DC.
  const result = /class="result degree-of-success".*?<\/div>/s.exec(message.flavor ?? "")?.[0];
  // The system's reroll copies the options to a new card, though they were paid for on the old one.
  const options = fixed || rerolled ? [] : stringsAt(context, "options");
  const armed = options.flatMap((option) => (option.startsWith(ARMED) ? option.slice(ARMED.length) : []));
  return {
    kind: kindOf(context),
    data,
    fixed,
    rerolled,
    armed,
    cancelled: !armed.length && options.includes("fortune") && options.includes("misfortune"),
    range: [0, 3],
    shown: !!result && !/data-visibility="(?!all)/.test(result),
    veiled: data.options?.showBreakdown === false,
    degree:
      dc === undefined
        ? undefined
        : (natural, total) => adjusted(context, unadjustedDegree(context, data, natural, total - dc)),
  };
}

/** Reads a check or a damage roll. The class of the roll decides, since Treat Wounds heals with a check's context. */
export function read(message: MessageData): ParsedMessage | undefined {
  const context = flagAt(message, "context");
  const first = parseRoll(at(message, "rolls.0"));
  const link = { against: partiesOf(context, "actor"), action: actionOf(message) };
  if (first?.class === "DamageRoll") {
    return { d20s: [], damage: readDamage(message).map((damage) => ({ ...link, ...damage })) };
  }
  if (first?.class !== "CheckRoll" || !context || !(d20Of(first) ?? substitutionOf(context))) return undefined;
  return { d20s: [{ ...link, ...readCheck(message, context, first) }], damage: [] };
}
