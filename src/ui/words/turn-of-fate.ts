import type { Context } from "../../rules/model/context";
import { reduced } from "../../rules/damage/reductions";
import type { EntryOf } from "../../rules/model/entry";
import { lineOf } from "../../rules/ledger/line";
import type { Change } from "../../rules/model/writes";
import { knowsOutcome } from "../../rules/secrets";
import { sees } from "../../rules/sides";
import { outcomeOf, shifted } from "../../rules/model/degrees";
import type { D20Roll } from "../../rules/model/world";

/** What a use changed, from what to what: a roll's outcome or total, or an amount of damage. */
export interface TurnOfFate {
  of: "attack" | "outcome" | "total" | "damage";
  from: number;
  to: number;
}

type Use = EntryOf<"use">;

/** A roll's outcome and total as they were before its latest change. */
function before(roll: D20Roll, change: Change, { dice }: Use): { outcome: number | null; total: number } {
  if (dice) return { outcome: outcomeOf(roll, dice.old), total: roll.total - dice.kept + dice.old };
  if (change.type === "bonus")
    return { outcome: outcomeOf(roll, undefined, -change.amount), total: roll.total - change.amount };
  const degree = roll.degree();
  const shift = roll.shift - (change.type === "shift" ? change.by : 0);
  return { outcome: degree === null ? null : shifted(degree, shift, roll.range), total: roll.total };
}

/** Tiebreakers are fractions, which binary sums would leave with a tail. */
const tidy = (total: number): number => Math.round(total * 100) / 100;

function turnOfRoll(context: Context, use: Use, change: Change): TurnOfFate | undefined {
  const { world, user } = context;
  const roll = world.roll(use.message ?? "", use.index ?? 0);
  if (!roll || !sees(user.id, roll)) return undefined;
  const { outcome: from, total } = before(roll, change, use);
  const to = outcomeOf(roll);
  const outcomeChanged = from !== null && to !== null && from !== to;
  if (knowsOutcome(context, roll) && outcomeChanged)
    return { of: roll.kind === "attack" ? "attack" : "outcome", from, to };
  return total === roll.total ? undefined : { of: "total", from: tidy(total), to: tidy(roll.total) };
}

/** What a use changed, as far as this user may know it. It must be the latest use on its roll. */
export function turnOfFate(context: Context, use: Use): TurnOfFate | undefined {
  const line = lineOf(context, use);
  if (line.private) return undefined;
  const change = use.writes.find((write) => write.type === "roll")?.change;
  if (change) return turnOfRoll(context, use, change);
  const { damageShare } = context.effects[use.effect];
  if (line.amount === undefined || damageShare === undefined) return undefined;
  return { of: "damage", from: line.amount, to: reduced(line.amount, damageShare) };
}
