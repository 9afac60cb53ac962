import type { Shards, Tier } from "../../api-types";

export type { Shards, Tier };

/** The tiers, lowest first. */
export const TIERS = ["minor", "moderate", "major", "miraculous"] as const;

/** Builds a set of shards tier by tier. */
export const shardsBy = (count: (tier: Tier) => number): Shards => ({
  minor: count("minor"),
  moderate: count("moderate"),
  major: count("major"),
  miraculous: count("miraculous"),
});

/** Counts a list of single shards. */
export const tally = (list: readonly Tier[] = []): Shards => shardsBy((tier) => list.filter((t) => t === tier).length);

/** Lists shards one by one, lowest first. */
export const spread = (shards: Shards): Tier[] => TIERS.flatMap((tier) => Array<Tier>(shards[tier]).fill(tier));

/** Shards with the counts of some tiers replaced. */
export const withSome = (shards: Shards, some: Partial<Record<Tier, number | undefined>>): Shards =>
  shardsBy((tier) => some[tier] ?? shards[tier]);

export const plus = (a: Shards, b: Shards): Shards => shardsBy((tier) => a[tier] + b[tier]);
export const minus = (a: Shards, b: Shards): Shards => shardsBy((tier) => a[tier] - b[tier]);
export const negate = (shards: Shards): Shards => minus(tally(), shards);
export const size = (shards: Shards): number => TIERS.reduce((sum, tier) => sum + shards[tier], 0);
/** Whether every count is 0. The counts of a change can add up to 0 without that. */
export const isNothing = (shards: Partial<Shards>): boolean => TIERS.every((tier) => !shards[tier]);
export const covers = (have: Shards, need: Shards = tally()): boolean => TIERS.every((t) => have[t] >= need[t]);

/** Every way to pay `count` shards of at least `tier` from a hand, cheapest first. */
export function payments(hand: Shards, tier: Tier, count: 1 | 2): Tier[][] {
  const tiers = TIERS.slice(TIERS.indexOf(tier));
  const ways = tiers.flatMap((top, i) => (count === 1 ? [[top]] : tiers.slice(0, i + 1).map((low) => [low, top])));
  return ways.filter((way) => covers(hand, tally(way)));
}
