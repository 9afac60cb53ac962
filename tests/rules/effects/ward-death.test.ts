import { describe, expect, test } from "vitest";
import { AWAKE } from "../documents";
import { body, struck } from "./fallen";

describe("wardDeath", () => {
  test("S28 gives level + Constitution modifier, wakes, and discards every other shard", () => {
    const game = struck(25, { level: 5 });
    expect(game.use("ann", "wardDeath")).toMatchObject({ amount: 7, pay: ["major"] });
    expect([game.hp("ann"), game.actors.ann.state, game.hand("ann")]).toEqual([7, AWAKE, ""]);
    expect(game.pouch().miraculous).toBe(1);
  });

  test.each([
    ["counts up from 0", { floor: false }, 3],
    ["gives at least 1", { conMod: -3 }, 1],
    ["never passes the maximum", { level: 20 }, 20],
  ])("S32 %s", (_, more, hp) => {
    const game = struck(28, more);
    game.use("ann", "wardDeath");
    expect(body(game)).toEqual([hp, "up"]);
  });

  test("S32 takes no hit points from someone whom a death effect killed", () => {
    const game = struck(5);
    game.actors.ann.state = { ...AWAKE, dead: 1 };
    game.use("ann", "wardDeath");
    expect(body(game)).toEqual([15, "up"]);
  });

  test("S32 for an ally it uses the ally's numbers, and empties the payer's hand", () => {
    const game = struck(25, { level: 5 });
    game.use("bob", "wardDeath", { ally: "ann" });
    expect([game.hp("ann"), game.hand("ann"), game.hand("bob")]).toEqual([7, "minor major miraculous", ""]);
  });

  test("B8 undoing it leaves up someone who was only dying, and has been healed since", () => {
    const game = struck(25);
    const ward = game.use("ann", "wardDeath");
    game.heal("ann", 5);
    game.undo(ward);
    expect([game.hp("ann"), game.actors.ann.state]).toEqual([5, AWAKE]);
  });

  test("S32 is bound by the lock", () => {
    const game = struck(0).fight("orc", "ann");
    game.use("ann", "step");
    game.land("ann", 25);
    expect(game.try("ann", "wardDeath")).toBe("locked");
  });
});
