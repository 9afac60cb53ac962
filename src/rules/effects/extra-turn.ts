import { lockKeys } from "../combat/locks";
import type { Effect } from "../model/effect";
import { planInterruption } from "./shared/interruption";

/** A whole turn now, even in the middle of another's. The tracker does not move. */
export const extraTurn: Effect = {
  currency: "shard",
  tier: "miraculous",
  on: "self",
  announced: true,
  plan(offer, draft) {
    const { fight } = offer.beneficiary;
    // The turn lifts its taker's locks, so undoing it must also undo what they use next.
    if (fight) draft.entry.touches.push(...lockKeys(fight, "shard"), ...lockKeys(fight, "hero"));
    return planInterruption(offer, draft);
  },
  // It is never over while the encounter lasts, because it still counts among its taker's turns.
  duration: ({ ended }, { sameTurn }) => (sameTurn && !ended ? "on" : "waiting"),
};
