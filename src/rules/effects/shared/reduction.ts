import { checkReduction, planReduction, reduced } from "../../damage/reductions";
import type { Effect } from "../../model/effect";

/** What the effects that reduce damage have in common, given the share of it that one leaves. */
export const reductionTo = (damageShare: number): Omit<Effect, "currency"> => ({
  on: "damage",
  damageShare,
  check: checkReduction,
  plan: planReduction,
  preview: ({ hit }) =>
    hit && { key: "card.reduces", values: { amount: hit.amount, left: reduced(hit.amount, damageShare) } },
  told: ({ amount, effect = "" }) =>
    amount === undefined
      ? { key: `did.${effect}` }
      : { key: "did.reduced", values: { left: reduced(amount, damageShare) } },
});
