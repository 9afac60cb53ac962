import { expect, test } from "vitest";
import { odds } from "../../../src/rules/use/odds";
import { playing } from "../game";

const oddsOf = (game, effect, source, user = "p1") =>
  odds(game.offer("ann", effect, source, user), game.context(user))?.better;

// At +5 against DC 15: a 1 fails critically, 2 to 9 fail, 10 to 19 succeed, and a 20 succeeds critically.
test.each([
  ["reroll", "ann", 5, 11 / 20],
  ["reroll", "ann", 12, 1 / 20],
  ["reroll", "orc", 12, 9 / 20],
  ["rerollBest", "ann", 1, 19 / 20],
  ["rerollBest", "orc", 5, 1 / 20],
  ["burnEnemyReroll", "orc", 20, 19 / 20],
  ["shiftResult", "ann", 5, 1],
  ["shiftResult", "ann", 20, 0],
  ["shiftResult", "orc", 20, 1],
  ["shiftResult", "orc", 1, 0],
  ["bonusAfter", "ann", 8, 1],
  ["bonusAfter", "ann", 7, 0],
  ["surge", "ann", 6, 5 / 8],
])("%s on %s's %i betters the outcome with chance %f", (effect, roller, natural, chance) => {
  const game = playing();
  game.adjust("ann", { mythicTier: 4 });
  expect(oddsOf(game, effect, game.roll(roller, natural, { dc: 15 }))).toBe(chance);
});

test.each(["reroll", "rerollBest"])("the odds of %s are the share of faces that better it in play", (effect) => {
  const game = playing({ ann: "miraculous" });
  for (const [roller, natural, dc] of [
    ["ann", 3, 24],
    ["ann", 15, 12],
    ["orc", 19, 8],
    ["orc", 9, 17],
  ]) {
    const roll = game.roll(roller, natural, { dc });
    const now = game.outcome(roll);
    let better = 0;
    for (let face = 1; face <= 20; face++) {
      game.dice = [face];
      const use = game.use("ann", effect, roll);
      better += Number(roller === "ann" ? game.outcome(roll) > now : game.outcome(roll) < now);
      game.undo(use);
    }
    expect(oddsOf(game, effect, roll)).toBe(better / 20);
  }
});

test("the odds count a shift that is already bought", () => {
  const game = playing({ ann: "miraculous" });
  const roll = game.roll("ann", 12, { dc: 15 });
  game.use("ann", "shiftResult", roll);
  expect(oddsOf(game, "burnReroll", roll)).toBe(0);
});

test("B5 there are no odds without a DC that the viewer may see, or for an effect that changes no roll", () => {
  const game = playing();
  const hidden = game.roll("ann", 5, { dc: 15, shown: false });
  expect([oddsOf(game, "reroll", hidden), oddsOf(game, "reroll", hidden, "gm")]).toEqual([undefined, 11 / 20]);
  expect(oddsOf(game, "reroll", game.roll("ann", 5))).toBeUndefined();
  expect(oddsOf(game, "reroll", game.roll("ann", 5, { dc: 15, audience: ["gm"] }))).toBeUndefined();
  expect(oddsOf(game, "stride", game.roll("orc", 15, { dc: 15 }))).toBeUndefined();
});

test("a reroll can turn out worse, and the better of two cannot", () => {
  const game = playing({ ann: "major" });
  const roll = game.roll("ann", 12, { dc: 15 });
  const both = (effect) => odds(game.offer("ann", effect, roll), game.context("p1"));
  expect([both("reroll"), both("rerollBest")]).toEqual([
    { better: 0.05, worse: 0.45 },
    { better: 0.05, worse: 0 },
  ]);
});
