import { describe, expect, test } from "vitest";
import { AWAKE } from "../documents";
import { body, struck } from "./fallen";

describe("cheatDeath", () => {
  test("H9 burns 2 points, leaves -1 HP, stable, and an injury of the kind and amount of the damage", () => {
    const game = struck(3, { floor: false });
    game.land("ann", 50);
    const use = game.use("ann", "cheatDeath");
    expect([body(game), use.amount, use.points, game.hero("ann").owned]).toEqual([[-1, "stable"], -1, 2, 0]);
    expect(game.actors.ann.hero.at(-1)).toEqual({
      type: "injury",
      id: use.id,
      text: "",
      cure: "",
      kind: "fire",
      amount: 50,
    });
  });

  test("H9 by hand the injury says nothing of whatever hit came last", () => {
    const game = struck(3);
    const { id } = game.use("ann", "cheatDeath", { byHand: true });
    expect(game.actors.ann.hero.at(-1)).toEqual({ type: "injury", id, text: "", cure: "" });
  });

  test("H9 needs two unspent points, and a death by hit point damage", () => {
    const game = struck(19);
    game.actors.ann.state = { ...AWAKE, dead: 1 };
    expect(game.try("ann", "cheatDeath")).toBe("not-hp-damage");
    game.land("ann", 1);
    game.use("ann", "bonusAfter", game.roll("ann", 5, { kind: "save" }));
    expect(game.try("ann", "cheatDeath")).toBe("cannot-pay");
  });

  test("H14 answers a death, not a fall, unless the system cannot tell them apart", () => {
    const game = struck(21, { floor: false });
    expect([game.try("ann", "cheatDeath"), game.hero("ann").owned]).toEqual(["not-dead", 2]);
    game.actors.ann.deathUnknown = true;
    expect(game.try("ann", "cheatDeath")).toBe("ok");
  });

  test("B8 undoing it undoes a heal bought since, and other healing does not raise the dead", () => {
    const game = struck(0, { floor: false, level: 4 });
    game.land("ann", 45);
    const cheat = game.use("ann", "cheatDeath");
    game.heal("ann", 3);
    const heal = game.use("ann", "recoverHp");
    game.undo(cheat);
    expect([body(game), game.hero("ann").available, game.line(heal, "gm").undone]).toEqual([[-25, "dead"], 3, true]);
  });

  test("H14 leaves 0 where hit points stop there", () => {
    const game = struck(50);
    game.use("ann", "cheatDeath");
    expect(body(game)).toEqual([0, "stable"]);
  });

  test.each([
    ["the next hit", (game) => game.land("ann", 1)],
    ["death", (game) => (game.actors.ann.state.dead = 1)],
  ])("H9 settles that fall until %s, even in a system that cannot say stable", (_, befall) => {
    const game = struck(0).playAs("ann", "generic");
    game.land("ann", 50);
    game.use("ann", "cheatDeath");
    expect(game.offer("ann", "wardDeath").refusal).toBe("not-dying");
    befall(game);
    expect(game.try("ann", "wardDeath")).toBe("ok");
  });
});
