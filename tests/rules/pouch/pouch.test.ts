import { expect, test } from "vitest";
import { addDeeds, isSound, move, newTable } from "../../../src/rules/pouch/pouch";
import { plus } from "../../../src/rules/model/shards";
import { Game, playing, shards } from "../game";

const ANN = { id: "ann", name: "Ann" };

test("S7 a great deed puts a Miraculous shard in the pouch, and its name goes wherever it does", () => {
  const game = playing();
  const added = game.do({ type: "addMiraculous", deed: " Slew the wyrm " });
  expect(added).toMatchObject({ text: "Slew the wyrm", writes: [{ type: "card", doc: "" }] });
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
  ["a Miraculous shard whose deed is elsewhere", (table) => (table.deeds[0].holder = "ann")],
  ["a stock past the limit", (table) => table.stock.major++],
])("S10 a table with %s is unsound", (_, spoil) => {
  const table = newTable({ minor: 9_997, moderate: 1, major: 1 });
  addDeeds(table, ["Held the bridge"]);
  move(table, ANN, shards("minor"));
  expect(isSound(table)).toBe(true);
  spoil(table);
  expect(isSound(table)).toBe(false);
});
