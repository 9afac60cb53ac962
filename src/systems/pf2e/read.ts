import { CRITICAL_FAILURE, CRITICAL_SUCCESS } from "../../rules/model/degrees";
import { MODULE_ID } from "../../util/module-id";
import type { RollKind } from "../../rules/model/world";
import { at, listAt } from "../../util/unknown";
import type { D20Reading, MessageData, ParsedMessage } from "../adapter";
import { d20Of, parseRoll, type RollData, twiceOf } from "../d20/roll-data";
import { readDamage } from "./damage-rolls";
import { type StoredContext, contextOf, hasBothTraits } from "./data";
import { actionOf, systemFlagAt, systemFlag, itemOf } from "./flags";
import { type Check, resultFor } from "./outcome-rules";
import { isRecoveryCheck } from "./recovery";
import { readRows } from "./toolbelt/rows";

/** Starts the roll option that records an armed effect on a check. */
export const ARMED = `${MODULE_ID}:armed:`;

/** Starts a second option for an armed effect that is a bonus. */
export const ARMED_BONUS = `${MODULE_ID}:bonus:`;

// A recovery check is a flat check like any other, and takes no bonus.
const KINDS = new Map<string | undefined, RollKind>([
  ["attack-roll", "attack"],
  ["saving-throw", "save"],
  ["skill-check", "skill"],
  ["perception-check", "skill"],
  ["initiative", "initiative"],
  ["flat-check", "flat"],
]);

/** The kind of roll that one of the system's types of check is. */
export const kindOf = (type?: string): RollKind => KINDS.get(type) ?? "check";

/** The check on a card, if it has a DC. */
export const checkOf = ({ dc, notes, dosAdjustments, fateShards }: StoredContext): Check | undefined =>
  dc.value === undefined ? undefined : { dc: dc.value, notes, adjustments: dosAdjustments, rules: fateShards };

/** The face that counts towards the degree. Where no die was thrown, that is the number that stood in for it. */
export const faceOf = (context: StoredContext, data: RollData, natural: number): number =>
  d20Of(data) ? natural : (context.substitute ?? natural);

/** The system decides what to hide as it rolls, and marks it on the result line: the whole line, or only its margin. */
function visibilityOf(flavor = ""): Pick<D20Reading, "shown" | "outcomeShown"> {
  const line = /<div[^>]*class="result degree-of-success".*?<\/div>/s.exec(flavor)?.[0];
  const hiddenParts = line?.match(/<[^>]*data-visibility="(?!all)[^>]*>/g) ?? [];
  return {
    shown: !!line && !hiddenParts.length,
    outcomeShown: !!line && hiddenParts.every((tag) => tag.includes("data-whose")),
  };
}

/** The armed effects that a check took, less any that the roller turned off in its dialog. */
function armedOf(message: MessageData, options: string[], data: RollData): { armed: string[]; declined?: boolean } {
  const taken = options.filter((option) => option.startsWith(ARMED)).map((option) => option.slice(ARMED.length));
  if (!taken.length) return { armed: [] };
  const hasBonus = listAt(message, systemFlag("modifiers")).some(
    (one) => at(one, "slug") === MODULE_ID && at(one, "enabled"),
  );
  const hasDice = twiceOf(data) !== 0 || hasBothTraits(options);
  const armed = taken.filter((id) => (options.includes(ARMED_BONUS + id) ? hasBonus : hasDice));
  return { armed, declined: armed.length < taken.length };
}

function readCheck(message: MessageData, context: StoredContext, data: RollData): D20Reading {
  const check = checkOf(context);
  const fixed = !d20Of(data);
  const rerolled = context.isReroll || !!data.options?.isReroll;
  // The system's reroll copies the options to a new card, though they were paid for on the old one.
  const options = fixed || rerolled ? [] : context.options;
  const { armed, declined } = armedOf(message, options, data);
  return {
    kind: kindOf(context.type),
    data,
    fixed,
    rerolled,
    armed,
    declined,
    cancelled: !armed.length && hasBothTraits(options),
    range: [CRITICAL_FAILURE, CRITICAL_SUCCESS],
    ...(isRecoveryCheck(context.options) && { deathSave: (_, degree) => degree }),
    ...visibilityOf(message.flavor),
    veiled: data.options?.showBreakdown === false,
    degree: check && ((natural, total) => resultFor(check, faceOf(context, data, natural), total).degree),
  };
}

/**
 * Reads a check, a damage roll, or the saves that Toolbelt keeps on a card. The class of the roll decides which it is,
 * since Treat Wounds heals with a check's context.
 */
export function read(message: MessageData): ParsedMessage | undefined {
  const context = contextOf(message);
  const first = parseRoll(message.rolls[0]);
  const link = { against: context.parties, action: actionOf(message) };
  if (first?.class === "CheckRoll") {
    const isReadable = !!systemFlagAt(message, "context") && (!!d20Of(first) || context.substitute !== undefined);
    if (!isReadable) return undefined;
    return { d20s: [{ ...link, item: itemOf(message), ...readCheck(message, context, first) }], damage: [] };
  }
  const d20s = readRows(message);
  if (first?.class === "DamageRoll") return { d20s, damage: readDamage(message).map((one) => ({ ...link, ...one })) };
  if (!first && context.type === "spell-cast") return { d20s, damage: [], begins: link.action };
  return d20s.length ? { d20s, damage: [] } : undefined;
}
