import { describe, expect, test } from "vitest";
import { draw, isSound, move, newTable, pouchOf } from "../../src/rules/pouch";
import { plus, size, TIERS } from "../../src/rules/shards";
import { Game, playing, seeded, shards, stored } from "./game";

const ANN = { id: "ann", name: "Ann" };

test("S7 a great deed puts a Miraculous shard in the pouch, and its name goes wherever it does", () => {
  const game = playing();
  const added = game.do({ type: "addMiraculous", deed: " Slew the wyrm " });
  expect(added).toMatchObject({ text: "Slew the wyrm", steps: [{ type: "card", doc: "" }] });
  expect([game.pouch().miraculous, game.table.stock.miraculous]).toEqual([1, 1]);
  expect(game.give("ann", "miraculous").moves[0].deeds).toEqual(["Slew the wyrm"]);
  expect(game.table.deeds).toEqual([{ name: "Slew the wyrm", holder: "ann" }]);
});

test("S7 the deed that is spent is the payer's own", () => {
  const game = playing();
  for (const deed of ["First", "Second", "Third"]) game.do({ type: "addMiraculous", deed });
  game.give("bob", "miraculous");
  game.give("ann", "miraculous");
  game.give("bob", "");
  const use = game.use("ann", "extraTurn");
  expect([use.destroyed, game.table.deeds]).toEqual([["Second"], [{ name: "First" }, { name: "Third" }]]);
  game.undo(use);
  expect(game.table.deeds).toContainEqual({ name: "Second", holder: "ann" });
});

test("S9 a used shard goes back into the pouch", () => {
  const game = playing({ ann: "minor major" });
  game.use("ann", "step");
  expect([game.hand("ann"), game.pouch()]).toEqual(["major", { minor: 24, moderate: 12, major: 5, miraculous: 0 }]);
});

test("S9 a Miraculous shard leaves the game only when it pays for a Miraculous effect", () => {
  const game = playing({ ann: "miraculous miraculous" });
  expect(game.use("ann", "step").destroyed).toBeUndefined();
  expect([game.table.stock.miraculous, game.pouch().miraculous]).toEqual([2, 1]);
  game.use("ann", "extraTurn");
  expect([game.table.stock.miraculous, game.pouch().miraculous, game.hand("ann")]).toEqual([1, 1, ""]);
});

test("S10 the pouch and the hands add up to the stock", () => {
  const game = new Game();
  game.start("ann", "bob");
  game.use("ann", "step");
  const total = ["ann", "bob", "gm"].map((holder) => shards(game.hand(holder))).reduce(plus, game.pouch());
  expect(total).toEqual({ minor: 24, moderate: 12, major: 6, miraculous: 0 });
});

test.each([
  ["more shards in hands than in the stock", (table) => (table.stock.minor = 0)],
  ["a hand below zero", (table) => (table.hands[0].shards.major = -1)],
  ["two hands for one holder", (table) => table.hands.push({ who: ANN, shards: shards("") })],
  ["a deed with no shard", (table) => table.deeds.push({ name: "" })],
  ["a stock past the limit", (table) => table.stock.major++],
])("S10 a table with %s is unsound", (_, spoil) => {
  const table = newTable({ minor: 9_998, moderate: 1, major: 1 });
  move(table, ANN, shards("minor"));
  expect(isSound(table)).toBe(true);
  spoil(table);
  expect(isSound(table)).toBe(false);
});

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
      deal(table, SEATS, 3, uniform).forEach(({ by }, seat) => {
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
    const inOrder = (table, seats, each, uniform) => {
      let calls = 0;
      return draw(table, seats, each, () => (calls++ < seats.length ? 0 : uniform()));
    };
    expect(unfairness(inOrder, SHORT, seeded(2))).toBeGreaterThan(CRITICAL);
  });
});
