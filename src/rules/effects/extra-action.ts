import type { Effect } from "../model/effect";
import { isOffTurn, planInterruption } from "./shared/interruption";

/** One more action on an own turn, or one more reaction until the next turn begins. */
export const extraAction: Effect = {
  currency: "shard",
  tier: "major",
  on: "self",
  announced: true,
  needsAwake: true,
  plan: (offer, draft) => planInterruption(offer, draft, isOffTurn(draft, offer.beneficiary) ? "reaction" : "action"),
  duration({ mode, turns }, { sameTurn, begun, ended }) {
    const lasts = mode === "reaction" ? begun === turns : sameTurn && ended < turns;
    return lasts ? "on" : "over";
  },
  told: ({ mode = "action" }) => ({ key: `did.${mode}` }),
};
