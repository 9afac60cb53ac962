import { describe, expect, test } from "vitest";
import { AWAKE } from "../documents";
import { playing } from "../game";

/** Ann, after a hit. */
function struck(amount, more = {}) {
  const game = playing({ ann: "minor major miraculous", bob: "minor major major" });
  Object.assign(game.actors.ann, more);
  game.land("ann", amount);
  return game;
}
const body = (game) => [game.hp("ann"), game.life("ann")];
const ways = (game) => ["wardDeath", "cheatDeath"].map((effect) => game.offer("ann", effect).refusal ?? "ok");
const confirm = (game) => game.send({ type: "confirmDeath", actor: "ann" });
const OPEN = ["ok", "ok"];
const DYING = ["ok", "not-dead"];
const CLOSED = ["not-dying", "not-dying"];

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

  test("S32 a death is forgotten once its creature is up or gone", () => {
    const game = struck(50);
    game.land("orc", 50);
    for (const actor of ["ann", "orc"]) game.do({ type: "confirmDeath", actor });
    game.heal("ann", 5);
    delete game.actors.orc;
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

  test("H14 case 39: answers a death, not a fall, unless the system cannot tell them apart", () => {
    const game = struck(21, { floor: false });
    expect([game.try("ann", "cheatDeath"), game.hero("ann").owned]).toEqual(["not-dead", 2]);
    game.actors.ann.deathUnknown = true;
    expect(game.try("ann", "cheatDeath")).toBe("ok");
  });

  test("B8 case 40: undoing it undoes a heal bought since, and other healing does not raise the dead", () => {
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
    ["death", (game) => (game.actors.ann.state = { ...AWAKE, dead: 1 })],
  ])("H9 settles that fall until %s, even in a system that cannot say stable", (_, befall) => {
    const game = struck(50);
    game.use("ann", "cheatDeath");
    game.actors.ann.state = AWAKE;
    expect(game.offer("ann", "wardDeath").refusal).toBe("not-dying");
    befall(game);
    expect(game.try("ann", "wardDeath")).toBe("ok");
  });
});

describe("H13 case 38: someone who cannot act", () => {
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

describe("recoverHp", () => {
  test.each([
    ["H7 heals the Constitution score", 18, {}, 14],
    ["H13 stops at the maximum", 1, {}, 1],
    ["H14 heals 10 + twice the modifier where there is no score", 19, { conScore: null, conMod: 3 }, 16],
  ])("%s", (_, damage, more, amount) => {
    const game = struck(damage, more);
    game.actors.ann.state = { ...AWAKE, stable: 1 };
    expect(game.use("ann", "recoverHp")).toMatchObject({ amount, writes: [{}, { type: "hp" }, { type: "card" }] });
    expect(game.hp("ann")).toBe(20 - damage + amount);
  });

  test("H13 is refused at full hit points, and where there are none", () => {
    expect(struck(0).try("ann", "recoverHp")).toBe("full-hp");
    const game = struck(5);
    game.actors.ann.hp = null;
    expect(game.try("ann", "recoverHp")).toBe("no-hp");
  });

  test("H13 a move action needs its user's own turn in an encounter", () => {
    const game = struck(5, { conditions: { stunned: {} } }).fight("orc", "ann");
    expect([game.try("ann", "recoverHp"), game.try("ann", "retrySave")]).toEqual(["not-your-turn", "not-your-turn"]);
    game.next();
    expect([game.try("ann", "recoverHp"), game.try("ann", "retrySave")]).toEqual(["ok", "ok"]);
  });
});

describe("retrySave", () => {
  const afflicted = (conditions = { stunned: { dc: 15 } }) => struck(0, { conditions });
  const judge = (game, { id }, success) => game.send({ type: "judge", id, success });
  const conditions = (game) => Object.keys(game.actors.ann.conditions);
  const save = (game, use, natural, more) => game.roll("ann", natural, { kind: "save", retry: use.id, ...more });

  test("H8 rolls a new save against one condition, even for someone who cannot act", () => {
    const game = struck(25, { conditions: { stunned: { dc: 15 } } });
    const use = game.use("ann", "retrySave");
    expect(use.retry).toEqual({ condition: "stunned", label: "STUNNED", dc: 15 });
    expect(use.writes[1]).toEqual({ type: "save", doc: "ann", save: "will", dc: 15 });
    expect(afflicted({}).try("ann", "retrySave")).toBe("no-condition");
  });

  test("H15 the player picks the condition and the save, and only the GM the DC", () => {
    const game = afflicted({ stunned: { dc: 15 }, sick: { dc: 12 } });
    game.actors.ann.saves = [...game.actors.ann.saves, { id: "fort", label: "Fortitude" }];
    const choice = { condition: "sick", save: "fort" };
    for (const part of [{ save: "fort" }, { condition: "sick" }, { ...choice, condition: "blind" }]) {
      expect(game.try("ann", "retrySave", part)).toBe("invalid:choice");
    }
    expect(afflicted().try("ann", "retrySave", { condition: "blind" })).toBe("invalid:choice");
    expect(game.try("ann", "retrySave", { ...choice, dc: 1 })).toBe("not-allowed");
    expect(game.use("ann", "retrySave", choice).writes[1]).toMatchObject({ save: "fort", dc: 12 });
    expect(game.use("ann", "retrySave", { ...choice, dc: 20 }, "gm").retry.dc).toBe(20);
    expect(game.try("ann", "retrySave")).toBe("cannot-pay");
  });

  test.each([
    [10, {}, "success"],
    [9, {}, "failure"],
    [1, { modifier: 20, dc: 15 }, "failure"],
    [20, { modifier: -8, dc: 15 }, "success"],
  ])("H15 a natural %i with %j is a %s, and only a success removes the condition", (natural, more, mode) => {
    const game = afflicted({ sick: {}, stunned: { dc: 15 } });
    const use = game.use("ann", "retrySave", { condition: "stunned" });
    expect(judge(game, use)).toBe("no-effect");
    save(game, use, natural, { ...more, audience: ["p1"] });
    expect(judge(game, use)).toMatchObject({ mode, who: { id: "ann" }, retry: use.retry, audience: ["p1"] });
    expect([conditions(game), judge(game, use)]).toEqual([
      mode === "success" ? ["sick"] : ["sick", "stunned"],
      "no-effect",
    ]);
  });

  test("H15 with no DC the GM says, and can say otherwise later", () => {
    const game = afflicted({ cursed: {} });
    const use = game.use("ann", "retrySave");
    save(game, use, 20);
    expect([judge(game, use), judge(game, use, false).mode]).toEqual(["no-effect", "failure"]);
    expect([judge(game, use, true).mode, conditions(game)]).toEqual(["success", []]);
    expect([judge(game, use, true), judge(game, game.ledger.at(-1), true)]).toEqual(["no-effect", "invalid:entry"]);
    expect([judge(game, use, false).mode, conditions(game)]).toEqual(["failure", ["cursed"]]);
  });

  test("H15 B1 a success that is rerolled into a failure brings the condition back, until that is undone", () => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    const roll = save(game, use, 15);
    judge(game, use);
    game.dice = [2];
    const reroll = game.use("ann", "reroll", roll);
    expect([judge(game, use).mode, game.actors.ann.conditions]).toEqual(["failure", { stunned: { dc: 15 } }]);
    game.undo(reroll);
    expect([conditions(game), judge(game, use)]).toEqual([[], "no-effect"]);
  });

  test("H15 a success by the GM's word stands against the DC", () => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    save(game, use, 2);
    judge(game, use, true);
    expect([judge(game, use), conditions(game)]).toEqual(["no-effect", []]);
  });

  test.each(["bonusAfter", "shiftResult"])("H15 B8 %s turns a failure into a success, until it is undone", (effect) => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    const roll = save(game, use, 8);
    judge(game, use);
    const help = game.use("ann", effect, roll);
    expect([judge(game, use).mode, conditions(game)]).toEqual(["success", []]);
    game.undo(help);
    expect([game.actors.ann.conditions, judge(game, use)]).toEqual([{ stunned: { dc: 15 } }, "no-effect"]);
  });

  test("B8 undoing the retry brings the condition back, and leaves nothing to judge", () => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    judge(game, use, true);
    game.undo(use);
    expect(conditions(game)).toEqual(["stunned"]);
    for (const entry of [use, { id: "unknown" }, game.use("ann", "step")])
      expect(judge(game, entry, true)).toBe("invalid:entry");
  });

  test.each([
    ["condition", (game) => (game.actors.ann.conditions = {})],
    ["character", (game) => delete game.actors.ann],
  ])("H15 a success writes nothing where the %s is already gone", (_, remove) => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    remove(game);
    expect(judge(game, use, true).writes).toEqual([]);
  });
});
