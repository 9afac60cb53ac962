import { expect, test } from "vitest";
import { playing } from "../game";

const table = () => playing({ ann: "minor minor major", gm: "minor" });

test.each([
  ["reroll", 4, 4],
  ["burnReroll", 17, 17],
  ["rerollBest", 4, 10],
])("B6 %s on a 10 takes a real die's %i, and leaves %i", (effect, face, kept) => {
  const game = table();
  const roll = game.roll("ann", 10);
  const use = game.use("ann", effect, { ...roll, face });
  expect(game.read(roll).natural).toBe(kept);
  expect(game.line(use, game.userOf("bob"))).toMatchObject({ realDie: true, dice: { old: 10, face, kept } });
});

test("B6 a surge takes a face of its own die, and no other", () => {
  const game = table();
  game.do({ type: "adjust", changes: [{ holder: "ann", mythicTier: 1 }] });
  const roll = game.roll("ann", 10);
  expect(game.try("ann", "surge", { ...roll, face: 7 })).toBe("invalid:face");
  expect(game.use("ann", "surge", { ...roll, face: 6 })).toMatchObject({ amount: 6, realDie: true });
});

test.each([
  ["an opponent's roll", "orc", "reroll", {}, "not-allowed"],
  ["an ally's roll", "bob", "reroll", {}, "not-allowed"],
  ["a face that a d20 lacks", "ann", "reroll", { face: 21 }, "invalid:face"],
  ["an effect that throws no die", "ann", "bonusAfter", {}, "invalid:face"],
  ["a use that is left to the table", "ann", "reroll", { byHand: true }, "invalid:face"],
])("B6 a real die is refused for %s", (_, roller, effect, options, refusal) => {
  const game = table();
  expect(game.try("ann", effect, { ...game.roll(roller, 10), face: 15, ...options })).toBe(refusal);
});

test("B6 a user whom Foundry does not let roll by hand gets the module's die", () => {
  const game = table();
  game.untrusted = [game.userOf("ann")];
  const roll = game.roll("ann", 10);
  expect(game.try("ann", "reroll", { ...roll, face: 20 })).toBe("not-allowed");
  game.dice = [3];
  expect(game.use("ann", "reroll", roll).realDie).toBeUndefined();
  expect(game.read(roll).natural).toBe(3);
});
