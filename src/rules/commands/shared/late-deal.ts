import { dealtKey, LATECOMERS, PLAY, ruleKey, SEATS, SESSION, SIDES, SWAP } from "../../model/keys";
import type { Move } from "../../model/table";
import type { Reversal } from "./command";

/** The reversal of a deal in mid-session. It stands once anyone who drew in it has used a shard. */
export const LATE_DEAL = {
  reach: "session",
  ifUsed: () => "deal-used",
  touches: ({ moves }) => ({
    changes: [PLAY, LATECOMERS, ...moves.map(({ who }) => dealtKey(who.id))],
    needs: [SESSION, SEATS, SIDES, SWAP, ruleKey("deal")],
  }),
} satisfies Reversal<{ moves: Move[] }>;
