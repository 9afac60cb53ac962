import { describe, expect, test } from "vitest";
import { parseCommand } from "../../src/rules/decide";
import { size } from "../../src/rules/model/shards";
import { Game, playing, shards } from "./game";

const reward = (game, actors, gifts) => game.send({ type: "reward", actors, ...gifts });
const held = (game, ...holders) => holders.map((holder) => size(shards(game.hand(holder))));
const owned = (game, ...heroes) => heroes.map((hero) => game.hero(hero).owned);

/** Ann has one point, Bob is at the cap, and Cat is mythic. Nobody holds a shard. */
function evening(settings = {}) {
  const game = playing({}, settings);
  game.adjust("ann", { heroPoints: 1 });
  game.adjust("bob", { heroPoints: 3 });
  game.adjust("cat", { mythicTier: 1 });
  return game;
}

describe("S38 a reward", () => {
  test("gives each character that many shards from the pouch, once, and the GM none", () => {
    const game = evening();
    const before = size(game.pouch());
    const entry = reward(game, ["ann", "bob", "ann"], { shards: 2, reason: " A fine speech " });
    expect([held(game, "ann", "bob", "cat", "gm"), size(game.pouch())]).toEqual([[2, 2, 0, 0], before - 4]);
    expect(game.line(entry, "p3")).toMatchObject({ type: "reward", text: "A fine speech" });
  });

  test("gives points up to the cap, none to a mythic character, and tells only what was gained", () => {
    const game = evening();
    const entry = reward(game, ["ann", "bob", "cat"], { shards: 1, points: 5 });
    expect([owned(game, "ann", "bob", "cat"), held(game, "ann", "bob", "cat")]).toEqual([
      [3, 3, 0],
      [1, 1, 1],
    ]);
    expect(game.line(entry, "p2").awards).toEqual([{ who: { id: "ann", name: "ANN" }, points: 2 }]);
  });

  test("can draw a Miraculous shard, which keeps its deed", () => {
    const game = evening();
    game.do({ type: "addMiraculous", deed: "Held the bridge" });
    game.uniform = () => 0.999;
    const entry = reward(game, ["ann"], { shards: 1 });
    expect(game.table.deeds).toEqual([{ name: "Held the bridge", holder: "ann" }]);
    game.undo(entry);
    expect([game.hand("ann"), game.pouch().miraculous]).toEqual(["", 1]);
  });

  test.each([
    ["pouch-short", ["ann", "bob"], { shards: 22, points: 1 }],
    ["at-cap", ["bob", "cat"], { points: 1 }],
    ["mythic", ["cat"], { points: 1 }],
    ["invalid:holder", ["ann", "orc"], { shards: 1 }],
    ["invalid:hero", ["ann", "wolf"], { points: 1 }],
    ["invalid:actor", ["ann", "nobody"], { shards: 1 }],
    ["invalid:actor", ["gm"], { shards: 1 }],
    ["invalid:reward", [], { shards: 1 }],
    ["invalid:reward", ["ann"], { shards: 0, reason: "For nothing" }],
  ])("is refused as %s for %j with %j, and gives nothing to anybody", (refusal, actors, gifts) => {
    const game = evening();
    const { table } = game;
    expect(reward(game, actors, gifts)).toBe(refusal);
    expect([game.table, owned(game, "ann")]).toEqual([table, [1]]);
  });

  test.each([{ shards: -1 }, { shards: 1.5 }, { points: "1" }, { shard: 1 }, { reason: "x".repeat(501) }])(
    "names the field that is wrong in %j",
    (gifts) => {
      expect(parseCommand({ type: "reward", actors: ["ann"], ...gifts })).toContain(`invalid:${Object.keys(gifts)}`);
    },
  );

  test("needs a session, and the rules that it gives from", () => {
    expect(reward(new Game(), ["ann"], { points: 1 })).toBe("no-session");
    const game = evening();
    game.settings = { ...game.settings, heroPoints: false };
    expect(reward(game, ["ann"], { shards: 1, points: 1 })).toBe("rules-off");
    game.settings = { ...game.settings, heroPoints: true, shards: false };
    expect(reward(game, ["ann"], { points: 1 })).toMatchObject({ moves: [] });
  });

  test("S8 of shards waits for the GM's trade, and one of points does not", () => {
    const game = new Game();
    game.do({ type: "addMiraculous", deed: "Held the bridge" });
    game.uniform = () => 0.999;
    game.start();
    expect(reward(game, ["ann"], { shards: 1 })).toBe("swap-pending");
    expect(reward(game, ["ann"], { points: 1 })).toMatchObject({ type: "reward" });
  });
});

describe("undoing a reward", () => {
  test("takes back its shards and points", () => {
    const game = evening();
    const pouch = game.pouch();
    game.undo(reward(game, ["ann", "bob"], { shards: 2, points: 1 }));
    expect([game.pouch(), owned(game, "ann", "bob")]).toEqual([pouch, [1, 3]]);
  });

  test("leaves a later one standing, unless the cap held that one back", () => {
    const game = evening();
    const [first, second] = [1, 2].map(() => reward(game, ["ann"], { points: 1 }));
    game.undo(first);
    expect(owned(game, "ann")).toEqual([2]);
    reward(game, ["ann"], { points: 2 });
    game.undo(second);
    expect(owned(game, "ann")).toEqual([1]);
  });

  test("is refused once its shard has been used, but not for one that was held before", () => {
    const game = evening();
    game.give("ann", "minor");
    game.uniform = () => 0.999;
    const [toAnn, toBob] = ["ann", "bob"].map((actor) => reward(game, [actor], { shards: 1 }));
    for (const actor of ["ann", "bob"]) game.use(actor, "step");
    expect(game.send({ type: "undo", id: toBob.id })).toBe("shard-drawn");
    game.undo(toAnn);
    expect(game.hand("ann")).toBe("");
  });

  test("is refused once a point has been used, and a spend before it is undone without it", () => {
    const game = evening();
    const spend = game.use("ann", "bonusAfter", game.roll("ann", 5));
    const entry = reward(game, ["ann"], { points: 1 });
    game.undo(spend);
    expect(game.hero("ann")).toMatchObject({ owned: 2, available: 2 });
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    expect(game.send({ type: "undo", id: entry.id })).toBe("points-used");
  });
});
