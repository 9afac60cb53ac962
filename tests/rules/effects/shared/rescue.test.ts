import { describe, expect, test } from "vitest";
import { AWAKE } from "../../documents";
import { playing } from "../../game";
import { struck } from "../fallen";

const ways = (game) => ["wardDeath", "cheatDeath"].map((effect) => game.offer("ann", effect).refusal ?? "ok");
const confirm = (game) => game.send({ type: "confirmDeath", actor: "ann" });
const OPEN = ["ok", "ok"];
const DYING = ["ok", "not-dead"];
const CLOSED = ["not-dying", "not-dying"];

describe("the way back from a fall", () => {
  test("S32 is open to the dying and the dead, and to nobody else", () => {
    expect([5, 25, 50].map((amount) => ways(struck(amount)))).toEqual([CLOSED, DYING, OPEN]);
    const game = struck(25);
    game.actors.ann.state = { ...AWAKE, stable: 1 };
    expect([ways(game), confirm(game)]).toEqual([CLOSED, "not-dying"]);
    game.actors.ann.hp = null;
    expect(ways(game)).toEqual(["no-hp", "no-hp"]);
  });

  test.each([25, 50])(
    "S32 closes when the GM confirms the death after a hit of %i, whatever befalls the body",
    (amount) => {
      const game = struck(4);
      game.land("ann", amount);
      game.land("bob", 50);
      game.do({ type: "confirmDeath", actor: "bob" });
      expect(confirm(game).who.id).toBe("ann");
      game.actors.ann.state = { ...AWAKE, dead: 1 };
      game.land("ann", 5);
      expect([ways(game), confirm(game), game.try("bob", "wardDeath")]).toEqual([CLOSED, "not-dying", "not-dying"]);
      expect(game.send({ type: "confirmDeath", actor: "nobody" })).toBe("invalid:actor");
    },
  );

  test("S32 a death that no hit caused can be confirmed too", () => {
    const game = playing({ ann: "major" });
    game.actors.ann.state = { ...AWAKE, dead: 1 };
    expect([confirm(game).type, game.try("ann", "wardDeath")]).toEqual(["confirmDeath", "not-dying"]);
  });

  test("S32 opens again for someone who was raised and falls again", () => {
    const game = struck(50);
    confirm(game);
    game.heal("ann", 5);
    game.land("ann", 9);
    game.land("ann", 9);
    expect(ways(game)).toEqual(DYING);
    confirm(game);
    expect([ways(game), game.table.settled.length]).toEqual([CLOSED, 1]);
  });

  test("S32 a death is forgotten in the next session if its creature is up or gone", () => {
    const game = struck(50);
    game.land("orc", 50);
    for (const actor of ["ann", "orc"]) game.do({ type: "confirmDeath", actor });
    game.heal("ann", 5);
    delete game.actors.orc;
    game.start("bob");
    game.give("bob", "");
    expect(game.table.settled).toEqual([]);
  });

  test("S32 closes for the dead when the session ends, but not for the dying", () => {
    const game = struck(50);
    game.land("bob", 25);
    game.start("ann", "bob");
    expect([ways(game), game.try("bob", "wardDeath")]).toEqual([CLOSED, "ok"]);
  });

  test("B8 undoing a new session opens the deaths that it closed, and no others", () => {
    const game = struck(50);
    game.land("bob", 50);
    game.do({ type: "confirmDeath", actor: "bob" });
    game.undo(game.start("ann"));
    expect([ways(game), game.try("bob", "cheatDeath")]).toEqual([OPEN, "not-dying"]);
  });
});

describe("H13 someone who cannot act", () => {
  const STATES = {
    dying: () => struck(25),
    dead: () => struck(50),
    "asleep with hit points left": () => {
      const game = struck(5);
      game.actors.ann.state = { ...AWAKE, unconscious: 1 };
      return game;
    },
    "saved by Cheat Death": () => {
      const game = struck(50, { level: 4 });
      game.use("ann", "cheatDeath");
      return game;
    },
  };

  test.each(Object.entries(STATES))("being %s, neither recovers nor moves, even with an ally's help", (_, scene) => {
    const game = scene();
    const own = ["recoverHp", "step", "stride", "extraAction"].map((effect) => game.try("ann", effect));
    const others = [game.try("bob", "step", { ally: "ann" }), game.try("ann", "recoverHp", { byHand: true })];
    expect(new Set([...own, ...others])).toEqual(new Set(["cannot-act"]));
  });

  test("being dead, gets nothing but a way back", () => {
    const game = struck(50);
    const refusal = (effect, options) => game.offer("ann", effect, options).refusal ?? "ok";
    const waysBack = [
      refusal("wardDeath"),
      refusal("halveDamage"),
      refusal("reroll", game.roll("orc", 15, { against: ["ann"] })),
      refusal("reroll", game.roll("ann", 5, { kind: "death" })),
    ];
    const others = [
      refusal("rollTwice"),
      refusal("extraTurn"),
      refusal("reroll", game.roll("ann", 5, { kind: "skill" })),
      refusal("reroll", game.roll("bob", 5, { kind: "save" })),
    ];
    expect([new Set(waysBack), new Set(others)]).toEqual([new Set(["ok"]), new Set(["cannot-act"])]);
  });
});
