import { describe, expect, test } from "vitest";
import { playing } from "../game";

const ready = (game) => game.context().table.armed.map(({ effect }) => effect);

describe("B3 what cannot fire is not ready", () => {
  test("a price that is undone cancels what was readied at it, and says so", () => {
    const game = playing({ ann: "minor" });
    const cheaper = game.do({ type: "setRules", rules: { effects: { rollTwice: { tier: "minor" } } } });
    game.use("ann", "rollTwice");
    expect(game.undo(cheaper).disarmed).toMatchObject([{ effect: "rollTwice" }]);
    expect(ready(game)).toEqual([]);
  });

  test("a deleted foe reserves none of the GM's shards", () => {
    const game = playing({ gm: "moderate" });
    game.use("orc", "rollTwice");
    expect(game.try("ogre", "stride")).toBe("cannot-pay");
    delete game.actors.orc;
    expect([ready(game), game.try("ogre", "stride")]).toEqual([[], "ok"]);
  });

  test("nor does a dead one", () => {
    const game = playing({ gm: "moderate" });
    game.use("orc", "rollTwice");
    game.hit("orc", 99);
    expect([ready(game), game.try("ogre", "stride")]).toEqual([[], "ok"]);
  });

  test("an undone unlock leaves nothing ready under the lock", () => {
    const game = playing({ ann: "minor moderate" }).fight("orc", "ann");
    game.use("ann", "step");
    const unlock = game.do({ type: "unlock", actor: "ann" });
    game.use("ann", "rollTwice");
    game.undo(unlock);
    expect(ready(game)).toEqual([]);
  });
});

test.each([
  ["a use", (game) => game.use("ann", "step")],
  ["the end of the session", (game) => game.do({ type: "endSession" })],
])("B8 what %s had cancelled fires once that is undone", (_, cancel) => {
  const game = playing({ ann: "minor moderate" }).fight("ann", "orc");
  game.use("ann", "rollTwice");
  game.undo(cancel(game));
  const { source } = game.rollArmed("ann", [4, 17]);
  expect([game.read(source).natural, game.hand("ann")]).toEqual([17, "minor"]);
});

test("B8 undoing a Roll Twice that cancelled disadvantage throws the second die after all", () => {
  const game = playing({ ann: "moderate" });
  const { id } = game.use("ann", "rollTwice");
  const roll = game.roll("ann", 15, { armed: [id] });
  game.dice = [4];
  game.undo(game.do({ type: "fire", id, ...roll }));
  expect(game.read(roll)).toMatchObject({ natural: 4, twice: -1 });
});
