import type { Effect } from "../model/effect";
import { reductionTo } from "./shared/reduction";

/** None of the damage of one effect. */
export const negateDamage: Effect = { currency: "shard", tier: "moderate", ...reductionTo(0) };
