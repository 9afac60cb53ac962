import { describe, expect, test } from "vitest";
import { draw, newTable, pouchOf } from "../../../src/rules/pouch/pouch";
import { plus, size, TIERS } from "../../../src/rules/model/shards";
import { seeded, shards, stored } from "../game";

describe("the deal is fair", () => {
  const SEATS = ["a", "b", "c", "d"].map((id) => ({ id, name: id }));
  const DEALS = 4000;
  // Four cells have three degrees of freedom. A fair deal passes this value once in a thousand.
  const CRITICAL = 16.27;

  const chiSquare = (seen, expected) => seen.reduce((sum, n, i) => sum + (n - expected[i]) ** 2 / expected[i], 0);

  /** How far many deals are from fair: the tiers that each seat drew, the seats that drew each tier, and hand sizes. */
  function unfairness(deal, stock, uniform) {
    const fresh = { ...newTable(stock), stock };
    const drawn = SEATS.map(() => shards(""));
    const extras = SEATS.map(() => 0);
    for (let i = 0; i < DEALS; i++) {
      const table = stored(fresh);
      deal(table, SEATS, 3, { pick: ({ length }) => Math.floor(uniform() * length) }).forEach(({ by }, seat) => {
        drawn[seat] = plus(drawn[seat], by);
        extras[seat] += Number(size(by) > size(stock) / SEATS.length);
      });
      if (size(pouchOf(table)) !== Math.max(0, size(stock) - 12)) return Infinity;
    }
    const evenly = (seen) =>
      chiSquare(
        seen,
        seen.map(() => seen.reduce((a, b) => a + b) / seen.length),
      ) || 0;
    const byTier = drawn.map((hand) =>
      chiSquare(
        TIERS.map((tier) => hand[tier]),
        TIERS.map((tier) => (size(hand) * stock[tier]) / size(stock)),
      ),
    );
    return Math.max(...byTier, ...TIERS.map((tier) => evenly(drawn.map((hand) => hand[tier]))), evenly(extras));
  }

  const FULL = { minor: 24, moderate: 12, major: 6, miraculous: 2 };
  const SHORT = { minor: 4, moderate: 2, major: 2, miraculous: 1 };

  test.each([
    ["full", FULL],
    ["short", SHORT],
  ])("S2 S6 by tier and by seat, from a %s pouch", (_, stock) => {
    expect(unfairness(draw, stock, seeded(2))).toBeLessThan(CRITICAL);
  });

  test("the measure catches a draw that leans a little toward low shards", () => {
    const fair = seeded(2);
    expect(unfairness(draw, FULL, () => fair() ** 1.1)).toBeGreaterThan(CRITICAL);
  });

  test("the measure catches a short pouch that is dealt to the seats in order", () => {
    const inOrder = (table, seats, each, chance) => {
      let calls = 0;
      return draw(table, seats, each, { pick: (list) => (calls++ < seats.length ? 0 : chance.pick(list)) });
    };
    expect(unfairness(inOrder, SHORT, seeded(2))).toBeGreaterThan(CRITICAL);
  });
});
