import type { Draft } from "../../model/context";
import { outcomeOf } from "../../model/degrees";
import type { Effect } from "../../model/effect";
import type { UseDetails } from "../../model/entry";
import type { Offer } from "../../model/offer";
import { planChange } from "./change-roll";

/** Adds an amount to a roll. With `faces`, the amount was thrown on a die of that size. */
export function planBonus(offer: Offer, draft: Draft, amount = offer.effect.bonus ?? 0, faces?: number): UseDetails {
  planChange(offer, draft, { type: "bonus", amount, faces, effect: offer.use.effect });
  return { amount };
}

/** What the effects that add to an own d20 have in common. */
export const BONUS = {
  on: "roll",
  whose: "own",
  // A flat check takes no modifiers.
  check: ({ roll, use }) => ((roll ?? use).kind === "flat" ? "wrong-roll" : undefined),
  plan: planBonus,
  odds: ({ effect }, roll) => [outcomeOf(roll, undefined, effect.bonus)],
  told: () => ({ key: "did.bonus" }),
} satisfies Partial<Effect>;
