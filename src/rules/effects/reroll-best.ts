import type { Effect } from "../model/effect";
import { REROLL, toldOfTwoDice } from "./shared/new-die";

/** Throws a d20 again after the roll: the better die counts on an own roll, the worse on an opponent's. */
export const rerollBest: Effect = { currency: "shard", tier: "major", ...REROLL, reroll: "best", told: toldOfTwoDice };
