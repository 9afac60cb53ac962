import { direction, outcomeOf } from "../model/degrees";
import type { Effect } from "../model/effect";
import type { Offer } from "../model/offer";
import type { D20Roll } from "../model/world";
import { isOutcomePublic } from "../secrets";
import { planChange } from "./shared/change-roll";

const outcomeAfter = (offer: Offer, roll: D20Roll): number | null =>
  outcomeOf({ ...roll, shift: roll.shift + direction(offer) });

/** Moves an own check's outcome one degree up, or an opponent's one degree down. */
export const shiftResult: Effect = {
  currency: "shard",
  tier: "miraculous",
  on: "roll",
  check(offer) {
    const { roll } = offer;
    if (!roll || roll.kind === "initiative") return "wrong-roll";
    // A refusal would give away an outcome that the players cannot see.
    const known = isOutcomePublic(roll) ? outcomeOf(roll) : null;
    return known !== null && known === outcomeAfter(offer, roll) ? "no-effect" : undefined;
  },
  plan(offer, draft) {
    planChange(offer, draft, { type: "shift", by: direction(offer) });
    return { amount: direction(offer) };
  },
  odds: (offer, roll) => [outcomeAfter(offer, roll)],
  told: ({ against }) => ({ key: against ? "did.down" : "did.up" }),
};
