import { beforeAll, expect, test } from "vitest";
import { EFFECTS } from "../../../src/rules/effects";
import { BONUS } from "../../../src/rules/effects/shared/bonus";
import { EFFECT_IDS } from "../../../src/rules/model/effect-ids";
import { odds } from "../../../src/rules/use/odds";
import { offersFor } from "../../../src/rules/use/offer";
import { playing } from "../game";

// The new effect's file, its id, and its line in the table. Nothing else in the rules is touched.
beforeAll(() => {
  EFFECT_IDS.push("nudge");
  EFFECTS.nudge = { currency: "shard", tier: "minor", ...BONUS, bonus: 3 };
  return () => delete EFFECTS[EFFECT_IDS.pop()];
});

test("a new bonus shard is offered with its own odds, paid for, recorded and undone", () => {
  const game = playing({ ann: "minor" }).fight("ann", "orc");
  const [near, far] = [7, 6].map((natural) => game.roll("ann", natural, { dc: 15 }));
  const offer = (roll) =>
    offersFor(game.context("p1"), game.creature("ann"), roll).find(({ use }) => use.effect === "nudge");
  expect([near, far].map((roll) => odds(offer(roll), game.context("p1")).better)).toEqual([1, 0]);

  const before = game.state();
  const use = game.use("ann", "nudge", near);
  expect([game.read(near).total, game.hand("ann"), game.locked("ann")]).toEqual([15, "", true]);
  expect(game.line(use, "p2")).toMatchObject({ effect: "nudge", amount: 3, pay: ["minor"] });
  game.undo(use);
  expect(game.state()).toEqual(before);
});
