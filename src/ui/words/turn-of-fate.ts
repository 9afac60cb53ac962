import { reduced } from "../../rules/damage/reductions";
import { lineOf } from "../../rules/ledger/line";
import type { Context } from "../../rules/model/context";
import type { EntryOf, ResultChange } from "../../rules/model/entry";
import { standing } from "../../rules/model/history";

/** What a use changed, from what to what: a roll's outcome or total, or an amount of damage. */
export type TurnOfFate = Omit<ResultChange, "of"> & { of: ResultChange["of"] | "damage" };

/** What a use changed, as far as this user may know it. */
export function turnOfFate(context: Context, use: EntryOf<"use">): TurnOfFate | undefined {
  const { turn, amount } = lineOf(context, use);
  const { damageShare } = context.effects[use.effect];
  if (amount === undefined || damageShare === undefined) return turn;
  return { of: "damage", from: amount, to: reduced(amount, damageShare) };
}

/** Whether another use has changed the same roll since, so that the roll no longer shows what this one did. */
export function isOvertaken({ history, effects }: Context, { id, message = "", index = 0 }: EntryOf<"use">): boolean {
  // An old entry keeps its message, but not the key of its roll.
  const onRoll = standing(history, message, "use").filter(
    (use) => (use.index ?? 0) === index && ["roll", "next"].includes(effects[use.effect].on),
  );
  return onRoll.slice(0, -1).some((use) => use.id === id);
}
