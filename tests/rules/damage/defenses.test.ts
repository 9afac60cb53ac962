import { describe, expect, test } from "vitest";
import { blowOn } from "../../../src/rules/damage/amounts";
import { playing } from "../game";

/** Ann, with these defenses, has paid to halve a roll of 14. */
function halved(defenses: number | null) {
  const game = playing({ ann: "minor" });
  game.actors.ann.defenses = defenses;
  const roll = game.damage("orc", { total: 14, canBeTied: false });
  return { game, roll, use: game.use("ann", "halveDamage", roll) };
}

describe("S33 what is reduced is what gets past defenses", () => {
  test.each([
    ["a resistance", 1 / 2, "deal", 3, 7],
    ["an immunity", 0, "done", 0, 0],
    ["a weakness", 1.25, "deal", 8, 17],
  ])("Deal counts %s, and so does an undo of the reduction", (_, defenses, kind, taken, whole) => {
    const { game, roll, use } = halved(defenses);
    expect(game.choices(roll)).toMatchObject([{ kind, to: taken, leavesDefenses: false }]);
    game.settle(roll, kind);
    expect(game.hp("ann")).toBe(20 - taken);
    game.undo(use);
    expect(game.hp("ann")).toBe(20 - whole);
  });

  test("where the system cannot say, Deal leaves defenses to the table", () => {
    const { game, roll } = halved(null);
    expect(game.choices(roll)).toMatchObject([{ kind: "deal", to: 7, leavesDefenses: true }]);
  });

  test("typing what the card asks for is the same as Deal", () => {
    const { game, roll, use } = halved(1 / 2);
    game.type("ann", 3);
    expect(game.choices(roll)).toMatchObject([{ kind: "untie" }]);
    game.undo(use);
    expect(game.hp("ann")).toBe(13);
  });

  test("a player's numbers do not tell a foe's defenses", () => {
    const game = playing({ ann: "minor" });
    game.actors.orc.defenses = 1 / 2;
    const { message } = game.damage("ann", { total: 14 });
    const amountFor = (context) =>
      blowOn(context, context.world.damage(message, 0), context.world.creature("orc"), 14).amount;
    expect([amountFor(game.context("gm")), amountFor(game.context("p1"))]).toEqual([7, 14]);
  });
});

describe("B9 a loss that the system worked out is not the halved amount typed in", () => {
  test.each([
    ["a resistance", 1 / 2, 1],
    ["a button for half", 1, 1 / 2],
  ])("after %s, a reduction that was paid early gives back its share", (_, defenses, multiplier) => {
    const { game, roll } = halved(defenses);
    game.hit("ann", 7, undefined, { multiplier });
    game.settle(roll, "reduced", "p1");
    expect(game.hp("ann")).toBe(17);
  });

  test("nor is it when the reduction is paid afterwards", () => {
    const game = playing({ ann: "minor" });
    game.actors.ann.defenses = 1 / 2;
    const roll = game.damage("orc", { total: 14, attack: game.roll("orc", 12).message });
    game.hit("ann", 7, undefined, { multiplier: 1 });
    game.use("ann", "halveDamage", roll);
    expect(game.hp("ann")).toBe(17);
  });
});
