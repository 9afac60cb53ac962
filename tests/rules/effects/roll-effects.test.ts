import { describe, expect, test } from "vitest";
import { playing } from "../game";

function table() {
  const game = playing({ ann: "major major miraculous miraculous", bob: "major major", gm: "major major" });
  game.settings.immediateLock = false;
  return game;
}

describe("rerolls", () => {
  test.each([
    ["S20", "reroll", "ann", 3, 3, "new"],
    ["S20", "reroll", "orc", 18, 18, "new"],
    ["S26", "rerollBest", "ann", 3, 10, "high"],
    ["S26", "rerollBest", "ann", 18, 18, "high"],
    ["S26", "rerollBest", "orc", 3, 3, "low"],
    ["S26", "rerollBest", "orc", 18, 10, "low"],
    ["H10", "burnReroll", "ann", 3, 3, "new"],
    ["H11", "burnEnemyReroll", "orc", 18, 18, "new"],
  ])("%s %s on %s's 10, throwing %i, leaves %i", (_, effect, roller, face, kept, keep) => {
    const game = table();
    const roll = game.roll(roller, 10);
    game.dice = [face];
    const use = game.use("ann", effect, roll);
    expect([use.dice, game.read(roll).natural]).toEqual([{ old: 10, face, kept }, kept]);
    const change = {
      type: "die",
      face,
      keep,
      reroll: true,
      spares: (roller === "orc" && effect !== "reroll") || undefined,
    };
    expect(use.writes.at(-1)).toEqual({ type: "roll", doc: roll.message, index: 0, id: use.id, change });
    expect(use).toMatchObject({ ...roll, index: 0 });
  });

  test("B1 modifiers and a bonus already bought stay, and the outcome follows", () => {
    const game = table();
    const roll = game.roll("ann", 4, { modifier: 3 + 5, dc: 20 });
    game.use("ann", "bonusAfter", roll);
    game.dice = [10];
    game.use("ann", "reroll", roll);
    expect([game.read(roll).total, game.outcome(roll)]).toEqual([20, 2]);
  });

  test("a 1 that advantage dropped is not the natural", () => {
    const game = table();
    expect(game.try("ann", "reroll", game.roll("ann", 14, { first: 1, twice: 1 }))).toBe("ok");
  });

  test("B2 each side rerolls once, with whatever currency", () => {
    const game = table().fight("ann", "bob", "orc", "ogre");
    const roll = game.roll("ann", 10, { against: ["orc", "ogre"] });
    game.dice = [9, 8];
    game.use("ann", "burnReroll", roll);
    expect(game.try("ann", "rerollBest", roll)).toBe("already-rerolled");
    expect(game.try("bob", "rerollBest", roll)).toBe("already-rerolled");
    expect(game.try("orc", "rerollBest", roll)).toBe("ok");
    expect(game.try("ogre", "rerollBest", roll)).toBe("already-rerolled");
  });

  test("B2 after the Minor reroll the die is final for both, until it is undone", () => {
    const game = table();
    const roll = game.roll("ann", 10, { against: ["orc"] });
    game.dice = [9];
    const use = game.use("orc", "reroll", roll);
    expect(game.try("ann", "burnReroll", roll)).toBe("already-rerolled");
    game.undo(use);
    expect(game.try("ann", "burnReroll", roll)).toBe("ok");
  });

  test("B2 the system's own reroll counts for the roller's side", () => {
    const game = table();
    const roll = game.roll("ann", 10, { against: ["orc"], rerolled: true });
    expect([game.try("ann", "reroll", roll), game.try("orc", "reroll", roll)]).toEqual(["already-rerolled", "ok"]);
  });

  test("B2 rolling twice is no reroll", () => {
    const game = table();
    game.use("ann", "rollTwice");
    expect(game.try("ann", "burnReroll", game.rollArmed("ann", [5, 6]).source)).toBe("ok");
  });

  test("B2 a roll with no die has nothing to reroll", () => {
    const game = table();
    expect(game.try("ann", "reroll", game.roll("ann", null))).toBe("no-die");
  });
});

describe("bonuses", () => {
  test("H6 adds 2 after the roll, but not to a flat check", () => {
    const game = table();
    const roll = game.roll("ann", 8, { dc: 15 });
    const use = game.use("ann", "bonusAfter", roll);
    expect([use.amount, use.points, game.outcome(roll)]).toEqual([2, 1, 2]);
    expect(use.writes.at(-1).change).toEqual({ type: "bonus", amount: 2, effect: "bonusAfter" });
    expect(game.try("ann", "bonusAfter", game.roll("ann", 8, { kind: "flat" }))).toBe("wrong-roll");
  });

  test.each([
    [1, 6],
    [3, 6],
    [4, 8],
    [6, 8],
    [7, 10],
    [9, 10],
    [10, 12],
  ])("M6 a surge at tier %i adds a d%i", (mythicTier, faces) => {
    const game = table();
    game.adjust("ann", { mythicTier });
    game.uniform = () => 0.999;
    const use = game.use("ann", "surge", game.roll("ann", 8));
    expect(use.writes.at(-1).change).toEqual({ type: "bonus", amount: faces, faces, effect: "surge" });
    expect([use.amount, use.mythic]).toEqual([faces, true]);
  });
});

describe("shifting a result", () => {
  test("S29 moves an own check up a step, and an opponent's down", () => {
    const game = table();
    const [own, theirs] = [game.roll("ann", 1, { dc: 30 }), game.roll("orc", 20, { dc: 15 })];
    expect([own, theirs].map((roll) => game.use("ann", "shiftResult", roll).amount)).toEqual([1, -1]);
    expect([game.outcome(own), game.outcome(theirs)]).toEqual([1, 2]);
  });

  test.each([
    ["ann", 12, [1, 3], "ok"],
    ["ann", 20, [1, 3], "no-effect"],
    ["ann", 12, [1, 2], "no-effect"],
    ["orc", 12, [1, 2], "ok"],
    ["orc", 8, [1, 3], "no-effect"],
    ["orc", 8, [0, 3], "ok"],
  ])("S34 %s's %i against DC 15, with outcomes %j: %s", (roller, natural, range, answer) => {
    const game = table();
    expect(game.try("ann", "shiftResult", game.roll(roller, natural, { dc: 15, range }))).toBe(answer);
  });

  test("S34 with no known DC the shift is recorded for the GM to apply", () => {
    const game = table();
    const roll = game.roll("ann", 20);
    game.use("ann", "shiftResult", roll);
    expect([game.read(roll).shift, game.outcome(roll)]).toEqual([1, null]);
  });

  test("S29 a second shift counts from the first", () => {
    const game = table();
    game.give("bob", "miraculous miraculous");
    const roll = game.roll("ann", 12, { dc: 15 });
    expect([game.try("ann", "shiftResult", roll), game.try("bob", "shiftResult", roll)]).toEqual(["ok", "no-effect"]);
  });

  test("B5 a shift that would change nothing goes through where the outcome is hidden", () => {
    const game = table();
    expect(game.try("ann", "shiftResult", game.roll("ann", 20, { dc: 15, shown: false }))).toBe("ok");
  });

  test("initiative has no outcome to shift", () => {
    const game = table();
    expect(game.try("ann", "shiftResult", game.roll("ann", 5, { kind: "initiative" }))).toBe("wrong-roll");
  });
});

test("S29 a shift that the shown outcome rules out is refused, though the DC is hidden", () => {
  const game = playing({ ann: "miraculous" });
  const critical = (outcomeShown) => game.roll("ann", 20, { dc: 10, shown: false, outcomeShown });
  expect([game.try("ann", "shiftResult", critical(true)), game.hand("ann")]).toEqual(["no-effect", "miraculous"]);
  expect(game.try("ann", "shiftResult", critical(false))).toBe("ok");
});
