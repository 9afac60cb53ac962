import { describe, expect, test } from "vitest";
import { previewUndo } from "../../../src/rules/decide";
import { newActor } from "../documents";
import { Game, playing } from "../game";

const setRules = (game, heroPoints = {}) => game.do({ type: "setRules", rules: { heroPoints } });
const burn = (game, id = "ann") => game.use(id, "burnReroll", game.roll(id, 5));
const owned = (game, id = "ann") => game.hero(id).owned;

/** Ann has reached a level, and then burned some points. */
function at(level, burned) {
  const game = playing();
  game.level("ann", level);
  for (let i = 0; i < burned; i++) burn(game);
  return game;
}

describe("H2 a change of rules gives and takes no point", () => {
  test.each([0, 2])("when the cap is raised and reset, at level 12 with %i burned", (burned) => {
    const game = at(12, burned);
    const points = [{ cap: 5 }, {}].map((rules) => (setRules(game, rules), owned(game)));
    expect(points).toEqual([3 - burned, 3 - burned]);
  });

  test("when milestones are made frequent and reset, however often", () => {
    const game = at(8, 3);
    for (let round = 0; round < 3; round++) {
      setRules(game, { firstLevel: 2, everyLevels: 2 });
      expect(owned(game)).toBe(0);
      setRules(game);
      expect(owned(game)).toBe(0);
    }
  });

  test("before the first session too, where only a character of 1st level starts anew", () => {
    const game = new Game();
    game.level("ann", 12);
    setRules(game, { first: 1, cap: 5 });
    expect([owned(game), owned(game, "bob")]).toEqual([3, 1]);
  });

  test("from a character who has no player", () => {
    const game = playing();
    game.actors.guard.hero = [];
    setRules(game, { first: 1 });
    expect(owned(game, "guard")).toBe(2);
  });

  test("from a character whose actor is gone meanwhile", () => {
    const game = at(8, 2);
    delete game.actors.ann;
    setRules(game, { cap: 6, firstLevel: 2, everyLevels: 1 });
    game.actors.anew = newActor("anew", "party", { owners: ["p1"], player: "p1", hero: [], level: 8 });
    game.do({ type: "restore", from: "ann", to: "anew" });
    expect(owned(game, "anew")).toBe(1);
  });

  test("when a burn from before it is undone", () => {
    const game = playing();
    const use = burn(game);
    setRules(game, { first: 1 });
    game.undo(use);
    expect(owned(game)).toBe(2);
  });
});

describe("H2 new rules govern the levels gained after them", () => {
  test("with their milestones", () => {
    const game = at(8, 3);
    setRules(game, { firstLevel: 5, everyLevels: 5 });
    expect([game.level("ann", 9), game.level("ann", 10).mode, owned(game)]).toEqual(["no-effect", "gain", 1]);
  });

  test("and pay no level twice when it is set back and regained", () => {
    const game = at(8, 3);
    game.level("ann", 1);
    setRules(game, { firstLevel: 2, everyLevels: 1 });
    game.level("ann", 8);
    expect(owned(game)).toBe(0);
  });
});

test("a record of version 1.2 keeps the points that its change of rules left", () => {
  const game = playing();
  setRules(game, { first: 0, cap: 1 });
  Object.assign(game.actors.ann, { level: 8, hero: [{ type: "kept", id: "old", at: 2, points: 3 }] });
  expect(owned(game)).toBe(3);
  setRules(game);
  expect(owned(game)).toBe(3);
});

describe("B8 undoing what points were built on", () => {
  test("a raised cap takes the award along, and names it first", () => {
    const game = playing();
    const raise = setRules(game, { cap: 5 });
    const award = game.adjust("ann", { heroPoints: 5 });
    expect(previewUndo(game.context(), raise.id).later).toEqual([award]);
    game.undo(raise);
    expect(owned(game)).toBe(2);
  });

  test("an edit takes the next one along, and leaves no debt", () => {
    const game = at(12, 3);
    const [first, second] = [3, 2].map((heroPoints) => game.adjust("ann", { heroPoints }));
    expect(previewUndo(game.context(), first.id).later).toEqual([second]);
    game.undo(first);
    game.level("ann", 16);
    expect(owned(game)).toBe(1);
  });

  test("a fall from myth and a raised tier stand once what they gave is burned", () => {
    const game = playing();
    for (const id of ["ann", "bob"]) game.adjust(id, { mythicTier: 1 });
    const edits = [game.adjust("ann", { mythicTier: 0 }), game.adjust("bob", { mythicTier: 2 })];
    for (const id of ["ann", "ann", "bob", "bob", "bob", "bob", "bob"]) burn(game, id);
    expect(edits.map(({ id }) => game.send({ type: "undo", id }))).toEqual(["points-used", "points-used"]);
  });

  test("a rest stands once its uses have paid, and the dead get none", () => {
    const game = playing();
    game.adjust("ann", { mythicTier: 1 });
    game.use("ann", "mythicPower");
    const rest = game.do({ type: "rest", actor: "ann" });
    game.use("ann", "mythicPower");
    expect(game.send({ type: "undo", id: rest.id })).toBe("points-used");
    game.hit("ann", 99);
    expect(game.send({ type: "rest", actor: "ann" }, "p1")).toBe("cannot-act");
  });

  test("a burn that is undone while its actor is gone is not restored with her", () => {
    const game = playing({ ann: "minor" });
    const use = burn(game);
    delete game.actors.ann;
    game.undo(use);
    game.actors.anew = newActor("anew", "party", { owners: ["p1"], player: "p1", hero: [] });
    game.do({ type: "restore", from: "ann", to: "anew" });
    expect([owned(game, "anew"), game.hand("anew")]).toEqual([2, "minor"]);
  });
});
