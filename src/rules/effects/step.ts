import type { Effect } from "../model/effect";
import { forThisTurn, planInterruption } from "./shared/interruption";

/** A Step now, or as soon as an opponent's action is over. The player moves the token. */
export const step: Effect = {
  currency: "shard",
  tier: "minor",
  on: "self",
  announced: true,
  moves: "space",
  needsAwake: true,
  plan: planInterruption,
  duration: forThisTurn,
};
