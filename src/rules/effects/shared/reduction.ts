import { checkReduction, planReduction } from "../../damage/reductions";
import type { Effect } from "../effect";

/** What the effects that reduce damage have in common, given what one leaves of an amount. */
export const reductionTo = (damageLeft: (amount: number) => number): Omit<Effect, "currency"> => ({
  on: "damage",
  damageLeft,
  check: checkReduction,
  plan: planReduction,
  preview: ({ hit }) => hit && { key: "card.reduces", values: { amount: hit.amount, left: damageLeft(hit.amount) } },
  told: ({ amount, effect = "" }) =>
    amount === undefined ? { key: `did.${effect}` } : { key: "did.reduced", values: { left: damageLeft(amount) } },
});
