import type { Effect } from "../model/effect";
import { REROLL } from "./shared/new-die";

/** Rerolls an own d20, or an opponent's against you. The new die stands, for both sides. */
export const reroll: Effect = { currency: "shard", tier: "minor", ...REROLL, final: true };
