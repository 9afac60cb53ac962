import { outcomeOf } from "../model/degrees";
import type { EntryOf, ResultChange, UseDetails } from "../model/entry";
import type { D20Roll } from "../model/world";
import type { Change } from "../model/writes";
import { isOutcomePublic } from "../secrets";

interface Result {
  outcome: number | null;
  total: number;
}

/** Tiebreakers are fractions, which binary sums would leave with a tail. */
const tidy = (total: number): number => Math.round(total * 100) / 100;

/** What a roll comes to with another face, or with a further bonus. */
const resultOf = (roll: D20Roll, face?: number, bonus = 0): Result => ({
  outcome: outcomeOf(roll, face, bonus),
  total: tidy(roll.total + bonus + (face === undefined ? 0 : face - (roll.natural ?? face))),
});

function resultAfter(roll: D20Roll, change: Change, dice: UseDetails["dice"]): Result {
  if (dice) return resultOf(roll, dice.kept);
  if (change.type === "bonus") return resultOf(roll, undefined, change.amount);
  return resultOf(change.type === "shift" ? { ...roll, shift: roll.shift + change.by } : roll);
}

/**
 * What a change does to a roll, for the ledger, which outlasts the roll's message. It is the outcome if that turns, and
 * otherwise the total. An outcome that players cannot see is kept apart from what they are told.
 */
export function resultChange(
  roll: D20Roll,
  change: Change,
  dice: UseDetails["dice"],
): Pick<EntryOf<"use">, "turn" | "secretTurn"> {
  const [before, after] = [resultOf(roll, dice?.old), resultAfter(roll, change, dice)];
  const total: ResultChange | undefined =
    before.total === after.total ? undefined : { of: "total", from: before.total, to: after.total };
  if (before.outcome === null || after.outcome === null || before.outcome === after.outcome) return { turn: total };
  const outcome: ResultChange = {
    of: roll.kind === "attack" ? "attack" : "outcome",
    from: before.outcome,
    to: after.outcome,
  };
  const isPublic = isOutcomePublic(roll, dice?.old) && isOutcomePublic(roll, dice?.kept);
  return isPublic ? { turn: outcome } : { turn: total, secretTurn: outcome };
}
