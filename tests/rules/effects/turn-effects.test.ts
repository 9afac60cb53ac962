import { describe, expect, test } from "vitest";
import { playing } from "../game";

const MIRACLES = "minor minor miraculous miraculous miraculous";
const fight = (...order) => playing({ ann: MIRACLES, bob: MIRACLES }).fight(...order);
const told = ({ mode, interrupts }) => [mode, interrupts?.id];

describe("moves and actions", () => {
  test("S21 a Step says whose turn it comes in, and shows until that turn ends", () => {
    const game = fight("orc", "bob", "ann");
    expect(told(game.use("ann", "step", { mode: "follow" }))).toEqual([undefined, "orc"]);
    expect([game.lastingEffects("ann"), game.lastingEffects("bob")]).toEqual([["step on"], []]);
    game.next();
    expect(game.lastingEffects("ann")).toEqual([]);
    expect(told(game.use("bob", "step"))).toEqual([undefined, undefined]);
    expect(game.table.lastingEffects).toHaveLength(1);
  });

  test("S24 a Stride interrupts off its user's turn, unless it follows", () => {
    expect(told(fight("orc", "ann").use("ann", "stride"))).toEqual(["interrupt", "orc"]);
    expect(told(fight("orc", "ann").use("ann", "stride", { mode: "follow" }))).toEqual(["follow", "orc"]);
    expect(told(fight("ann", "orc").use("ann", "stride"))).toEqual([undefined, undefined]);
    expect(fight("ann", "orc").use("ann", "stride", { mode: "interrupt" }).mode).toBe("interrupt");
  });

  test("S37 outside an encounter a move is announced and not tracked", () => {
    const game = playing({ ann: MIRACLES });
    expect(game.use("ann", "stride").writes).toEqual([{ type: "card", doc: "" }]);
    expect(game.table.lastingEffects).toEqual([]);
  });

  test("S37 a Stride answers an attack that is rolled, and the GM can mark it out of range once", () => {
    const game = fight("bob", "orc", "ann");
    const roll = game.roll("orc", 15, { against: ["bob"], audience: ["p1", "gm"] });
    const stride = game.use("ann", "stride", { ...roll, ally: "bob" });
    expect([told(stride), stride.message]).toEqual([["interrupt", "orc"], roll.message]);
    expect(stride.writes.map(({ type }) => type)).toEqual(["lock"]);
    expect(game.table.lastingEffects).toMatchObject([
      { who: { id: "bob" }, mode: "interrupt", interrupts: { id: "orc" } },
    ]);
    const command = { type: "outOfRange", id: stride.id };
    expect(game.do(command)).toMatchObject({ who: { id: "bob" }, audience: ["p1", "gm"] });
    expect(game.send(command)).toBe("no-effect");
    expect(game.undo(stride).touches).toHaveLength(2);
    expect(game.send(command)).toBe("invalid:entry");
  });

  test("S37 only an interrupting Stride can end out of range", () => {
    const game = fight("orc", "ann", "bob");
    const ids = [game.use("ann", "stride", { mode: "follow" }).id, "unknown"];
    expect(ids.map((id) => game.send({ type: "outOfRange", id }))).toEqual(["invalid:entry", "invalid:entry"]);
    expect(game.do({ type: "outOfRange", id: game.use("bob", "stride").id }).who.id).toBe("bob");
  });

  test("S27 on its user's turn it is an action, for that turn", () => {
    const game = fight("ann", "orc");
    expect(told(game.use("ann", "extraAction"))).toEqual(["action", undefined]);
    expect(game.lastingEffects("ann")).toEqual(["extraAction on"]);
    game.next();
    expect(game.lastingEffects("ann")).toEqual([]);
  });

  test("S27 between turns it is a reaction, until its user's turn starts", () => {
    const game = fight("orc", "bob", "ann");
    expect(told(game.use("ann", "extraAction"))).toEqual(["reaction", "orc"]);
    game.next();
    expect(game.lastingEffects("ann")).toEqual(["extraAction on"]);
    game.next();
    expect(game.lastingEffects("ann")).toEqual([]);
  });

  test("S27 an action bought in an extra turn ends with that turn", () => {
    const game = fight("orc", "ann");
    const { id } = game.use("ann", "extraTurn");
    expect(game.use("ann", "extraAction").mode).toBe("action");
    game.do({ type: "endTurn", id });
    expect(game.lastingEffects("ann")).toEqual(["extraTurn waiting"]);
  });

  test("what is tracked ends with the encounter, or when its creature leaves it", () => {
    const game = fight("orc", "ann", "bob");
    for (const who of ["ann", "bob"]) game.use(who, "extraAction");
    game.sort(["orc", "bob"]);
    expect([game.lastingEffects("ann"), game.lastingEffects("bob")]).toEqual([[], ["extraAction on"]]);
    game.endFight();
    expect(game.lastingEffects("bob")).toEqual([]);
  });
});

describe("an extra turn", () => {
  test("S30 S35 interrupts the order without moving it, and hands back when it ends", () => {
    const game = fight("orc", "ann");
    const turn = game.use("ann", "extraTurn");
    expect([told(turn), game.acting(), game.encounter.turn]).toEqual([[undefined, "orc"], "ann", 0]);
    expect(game.send({ type: "endTurn", id: turn.id }, "p2")).toBe("not-allowed");
    expect(game.do({ type: "endTurn", id: turn.id }, "p1").who.id).toBe("ann");
    expect([game.acting(), game.lastingEffects("ann")]).toEqual(["orc", ["extraTurn waiting"]]);
    expect(game.send({ type: "endTurn", id: turn.id })).toBe("not-your-turn");
  });

  test("S35 unlocks whoever takes it, once, and nobody else", () => {
    const game = fight("orc", "ann", "bob");
    game.use("bob", "step");
    const { id } = game.use("ann", "extraTurn", { ally: "bob" });
    expect([game.locked("ann"), game.try("bob", "step")]).toEqual([true, "ok"]);
    game.do({ type: "endTurn", id });
    game.next();
    expect(game.locked("bob")).toBe(true);
    game.next();
    expect(game.locked("bob")).toBe(false);
  });

  test("S35 H4 H13 is a turn for immediate and move actions too", () => {
    const game = fight("orc", "ann");
    game.land("ann", 5);
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    const { id } = game.use("ann", "extraTurn");
    expect([game.locked("ann", "hero"), game.try("ann", "recoverHp")]).toEqual([true, "ok"]);
    game.do({ type: "endTurn", id });
    expect(game.locked("ann", "hero")).toBe(false);
  });

  test("S35 two can nest, and end innermost first", () => {
    const game = fight("orc", "ann", "bob");
    const [outer, inner] = ["ann", "bob"].map((who) => game.use(who, "extraTurn"));
    expect([game.acting(), inner.interrupts.id]).toEqual(["bob", "ann"]);
    expect(game.send({ type: "endTurn", id: outer.id })).toBe("not-your-turn");
    game.do({ type: "endTurn", id: inner.id });
    expect(game.acting()).toBe("ann");
  });

  test("S35 also ends when the tracker moves on", () => {
    const game = fight("orc", "bob", "ann");
    game.use("ann", "extraTurn");
    game.next();
    expect([game.acting(), game.lastingEffects("ann")]).toEqual(["bob", ["extraTurn waiting"]]);
  });

  test("only an extra turn can be ended", () => {
    const game = fight("orc", "ann", "bob");
    game.use("bob", "extraTurn");
    expect(game.send({ type: "endTurn", id: game.use("ann", "step").id })).toBe("invalid:entry");
  });

  test("B8 its undo takes with it its end, and the uses that it unlocked", () => {
    const game = fight("orc", "ann", "bob");
    game.use("bob", "step");
    game.use("bob", "bonusAfter", game.roll("bob", 5));
    const roll = game.roll("bob", 5);
    const before = game.state();
    const turn = game.use("ann", "extraTurn", { ally: "bob" });
    game.use("bob", "step");
    game.do({ type: "endTurn", id: turn.id });
    game.use("bob", "bonusAfter", roll);
    expect(game.undo(turn).touches).toHaveLength(4);
    expect(game.state()).toEqual(before);
  });

  test("B8 its undo brings back the reaction that it ran out", () => {
    const game = fight("orc", "ann", "bob");
    game.use("bob", "extraAction");
    const { id } = game.use("ann", "extraTurn", { ally: "bob" });
    game.do({ type: "endTurn", id });
    expect(game.lastingEffects("bob")).toEqual(["extraTurn waiting"]);
    game.do({ type: "undo", id });
    expect(game.lastingEffects("bob")).toEqual(["extraAction on"]);
  });

  test("B8 the undo of a move given to an ally leaves that ally's own uses alone", () => {
    const game = fight("orc", "ann", "bob");
    const write = game.use("ann", "step", { ally: "bob" });
    game.use("bob", "step");
    expect(game.undo(write).touches).toHaveLength(1);
  });
});

describe("granting Major effects", () => {
  const granted = (game, who) => game.lastingEffects(who).join();

  test("S31 the user, every seat and every ally in the encounter get one each", () => {
    const game = fight("ann", "guard", "wolf", "orc", "monk");
    game.track({
      fighters: [...game.encounter.fighters, { ...game.encounter.fighters[3], id: "x", creature: undefined }],
    });
    game.use("ann", "grantMajor");
    expect(game.table.lastingEffects.map(({ who }) => who.id)).toEqual(["ann", "guard", "wolf", "bob"]);
  });

  test("S31 an ally who is both seated and fighting gets only one, and a seat that is gone gets none", () => {
    const game = fight("ann", "bob");
    game.do({ type: "dealIn", actor: "cat" });
    delete game.actors.cat;
    game.use("ann", "grantMajor");
    expect(game.table.lastingEffects.map(({ who }) => who.id)).toEqual(["ann", "bob"]);
  });

  test("S36 it costs no shard, neither needs nor sets the lock, and is used once", () => {
    const game = fight("ann", "bob", "wolf");
    game.use("ann", "grantMajor");
    for (const who of ["ann", "bob", "wolf"])
      expect(game.use(who, "extraAction")).toMatchObject({ pay: [], moves: [] });
    expect([game.locked("bob"), game.hand("bob"), game.try("ann", "extraAction")]).toEqual([false, MIRACLES, "locked"]);
  });

  test("S36 it is for a Major effect on its recipient, who may still choose to pay", () => {
    const game = fight("ann", "bob");
    game.use("ann", "grantMajor");
    expect(game.offer("bob", "extraAction").ways).toEqual([[], ["miraculous"]]);
    expect(game.offer("bob", "stride").pay).toEqual(["miraculous"]);
    expect(game.offer("bob", "extraAction", { ally: "ann" }).pay).toHaveLength(2);
    game.use("bob", "extraAction", { pay: ["miraculous"] });
    expect([game.locked("bob"), game.lastingEffects("bob")[0]]).toEqual([true, "grantMajor on"]);
    expect(game.offer("bob", "extraAction").ways).toEqual([[]]);
  });

  test("S36 it lasts through the turn of its giving, is back in the recipient's next turn, and then lapses", () => {
    const game = fight("ann", "orc", "bob");
    game.use("ann", "grantMajor");
    const states = [0, 1, 1, 1, 1].map((turns) => (game.next(turns), [granted(game, "ann"), granted(game, "bob")]));
    const [on, waiting] = ["grantMajor on", "grantMajor waiting"];
    expect(states).toEqual([
      [on, on],
      [waiting, waiting],
      [waiting, on],
      [on, ""],
      ["", ""],
    ]);
  });

  test("S36 it cannot be used while it waits, not even during a Delay", () => {
    const game = fight("ann", "orc", "wolf", "ogre");
    game.use("ann", "grantMajor");
    game.next();
    expect(game.try("wolf", "extraAction")).toBe("cannot-pay");
    game.next();
    game.sort(["ann", "orc", "ogre", "wolf"], 2);
    expect(granted(game, "wolf")).toBe("grantMajor waiting");
  });

  test("S36 it lapses with its encounter", () => {
    const game = fight("ann", "bob");
    game.use("ann", "grantMajor");
    game.endFight();
    expect(granted(game, "bob")).toBe("");
  });

  test("S36 outside an encounter it lasts until the session ends, which leaves other marks alone", () => {
    const game = playing({ ann: MIRACLES });
    game.use("ann", "grantMajor");
    game.fight("ann", "bob").next(5);
    game.use("ann", "step");
    expect(granted(game, "bob")).toBe("grantMajor on");
    expect(game.do({ type: "endSession" }).grants).toHaveLength(2);
    expect([granted(game, "ann"), granted(game, "bob")]).toEqual(["step on", ""]);
  });

  test("S36 a granted wardDeath empties the recipient's hand", () => {
    const game = fight("ann", "bob");
    game.land("bob", 25);
    game.use("ann", "grantMajor");
    expect([game.use("bob", "wardDeath").pay, game.hand("bob"), game.table.stock.miraculous]).toEqual([[], "", 5]);
  });

  test("B8 undoing a granted use gives back that grant alone, and undoing the grant takes all its uses", () => {
    const game = fight("ann", "bob", "wolf");
    const before = game.state();
    const grant = game.use("ann", "grantMajor");
    const [first] = ["bob", "wolf", "ann"].map((who) => game.use(who, "extraAction"));
    game.undo(first);
    expect([granted(game, "bob"), granted(game, "wolf")]).toEqual(["grantMajor on", "extraAction on"]);
    game.undo(grant);
    expect(game.state()).toEqual(before);
  });
});

test("S35 an extra turn that the tracker has left stays over when the tracker comes back", () => {
  const game = playing({ ann: "miraculous" }).fight("orc", "bob", "ann");
  game.use("ann", "extraTurn");
  game.next();
  game.back();
  expect([game.acting(), game.lastingEffects("ann")]).toEqual(["orc", ["extraTurn waiting"]]);
});
