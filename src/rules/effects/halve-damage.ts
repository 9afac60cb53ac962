import type { Effect } from "../model/effect";
import { reductionTo } from "./shared/reduction";

/** Half the damage of one effect, rounded down. */
export const halveDamage: Effect = {
  currency: "shard",
  tier: "minor",
  ...reductionTo(1 / 2),
};
