import { describe, expect, test } from "vitest";
import { isUndoable, undoChain } from "../../src/rules/undo";
import { Game, playing } from "./game";

const chainOf = (game, { id }) => undoChain(game.context(), id);
const undo = (game, { id }, user) => game.send({ type: "undo", id }, user);

describe("undoing a use", () => {
  test("B8 is for the GM, once, and only within its session", () => {
    const game = playing({ ann: "minor minor" });
    const roll = game.roll("ann", 5, { audience: ["p1", "gm"] });
    const [first, second] = [game.use("ann", "reroll", roll), game.use("ann", "step")];
    expect([undo(game, first, "p1"), undo(game, { id: "unknown" })]).toEqual(["not-allowed", "invalid:entry"]);
    const undone = game.undo(first);
    expect(undone).toMatchObject({ effect: "reroll", who: { id: "ann" }, ...roll, audience: ["p1", "gm"] });
    expect(undone.moves).toMatchObject([{ who: { id: "ann" }, by: { minor: 1 } }]);
    expect([undo(game, first), undo(game, undone)]).toEqual(["not-undoable", "not-undoable"]);
    expect(isUndoable(game.context(), second)).toBe(true);
    game.start();
    expect([isUndoable(game.context(), second), undo(game, second)]).toEqual([false, "not-undoable"]);
  });

  test("B8 later uses on the same roll or lock go first, and what hangs on those, and nothing else", () => {
    const game = playing({ ann: "minor minor", bob: "minor minor", gm: "major major" }).fight("ann", "orc", "bob");
    const roll = game.roll("ann", 5, { against: ["orc"] });
    const earlier = game.use("ann", "bonusAfter", roll);
    game.dice = [9, 8];
    const target = game.use("orc", "rerollBest", roll);
    const onRoll = game.use("ann", "burnReroll", roll);
    game.use("bob", "step");
    game.do({ type: "narrate", id: target.id, text: "A feint" });
    const unlocked = game.do({ type: "unlock", actor: "orc" });
    const other = game.roll("orc", 5, { against: ["ann"] });
    const onLock = game.use("orc", "rerollBest", other);
    const onThat = game.use("ann", "reroll", other);
    expect(chainOf(game, target)).toEqual([onThat, onLock, unlocked, onRoll, target]);
    game.undo(onThat);
    expect(chainOf(game, target)).toEqual([onLock, unlocked, onRoll, target]);
    expect(game.undo(target).effect).toBe("rerollBest");
    expect([game.read(roll).total, game.hand("gm"), game.locked("orc"), game.locked("bob")]).toEqual([
      12,
      "major major",
      false,
      true,
    ]);
    expect(chainOf(game, earlier)).toEqual([earlier]);
  });

  test("B8 is refused if the shard has since been drawn", () => {
    const game = playing({ ann: "major major major major major major" });
    const use = game.use("ann", "extraAction");
    game.uniform = () => 0.999;
    game.do({ type: "dealIn", actor: "cat" });
    expect(undo(game, use)).toBe("shard-drawn");
  });

  test("B8 reaches nothing from before an import", () => {
    const game = playing({ ann: "minor" });
    const use = game.use("ann", "step");
    game.record({ ...use, id: "import", type: "import", touches: [] });
    expect(undo(game, use)).toBe("not-undoable");
  });

  test("B8 after the session has ended, the price comes back but not what lapsed with it", () => {
    const game = playing({ ann: "miraculous", bob: "minor moderate major" });
    game.use("ann", "grantMajor");
    game.use("bob", "rollTwice");
    const uses = [game.use("bob", "extraAction", { pay: ["major"] }), game.use("bob", "step")];
    game.do({ type: "endSession" });
    game.use("ann", "bonusBefore");
    for (const use of [...uses, game.use("ann", "bonusAfter", game.roll("ann", 5))]) game.undo(use);
    expect([game.hand("bob"), game.table.lastingEffects]).toEqual(["minor moderate major", []]);
    expect(game.table.armed).toMatchObject([{ effect: "bonusBefore" }]);
  });

  test("B8 works for a creature that has been deleted", () => {
    const game = playing({ gm: "minor" });
    game.land("orc", 5);
    const use = game.use("orc", "halveDamage");
    delete game.actors.orc;
    game.undo(use);
    expect(game.hand("gm")).toBe("minor");
  });
});

describe("undoing a deal", () => {
  test("B8 brings back the session before, with its hands, spent points, and armed and granted effects", () => {
    const game = playing({ ann: "minor miraculous", bob: "minor moderate major", gm: "major" }, { carry: 1 });
    game.use("ann", "grantMajor");
    game.use("bob", "rollTwice");
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    const before = game.state();
    const deal = game.start("ann", "cat");
    game.do({ type: "dealIn", actor: "wolf" });
    game.use("cat", "bonusBefore");
    game.undo(deal);
    expect([game.state(), game.hero("ann").available]).toEqual([before, 1]);
  });

  test("B8 keeps what was armed between sessions", () => {
    const game = new Game();
    game.use("ann", "bonusBefore");
    const before = game.state();
    game.undo(game.start("ann"));
    expect(game.state()).toEqual(before);
  });

  test("B8 a foe that was seated by mistake is a foe again, and gives up the shards that it got since", () => {
    const game = playing({ gm: "minor" });
    const deal = game.start("orc", "ogre");
    game.give("ogre", `${game.hand("ogre")} minor`);
    game.undo(deal);
    expect([game.use("orc", "step").holder, game.hand("ogre")]).toEqual(["gm", ""]);
  });

  test("B8 only while nobody has used anything", () => {
    const game = new Game();
    const deal = game.start("ann");
    const use = game.use("cat", "bonusAfter", game.roll("cat", 5));
    expect(undo(game, deal)).toBe("deal-used");
    game.undo(use);
    expect(chainOf(game, deal)).toEqual([deal]);
    const end = game.do({ type: "endSession" });
    expect(chainOf(game, deal)).toEqual([end, deal]);
  });

  test.each(["cat", "orc"])("B8 a latecomer's deal stands once %s has used a shard", (who) => {
    const game = playing();
    const deal = game.do({ type: "dealIn", actor: "cat" });
    game.use(who, "step");
    expect(undo(game, deal)).toBe("deal-used");
  });

  test("B8 a latecomer's deal is undone alone, whatever the others have done", () => {
    const game = playing({ ann: "minor" });
    const deal = game.do({ type: "dealIn", actor: "cat" });
    game.use("ann", "step");
    game.do({ type: "dealIn", actor: "wolf" });
    game.undo(deal);
    expect([game.table.session.seats.map(({ id }) => id), game.hand("cat")]).toEqual([["ann", "bob", "wolf"], ""]);
    expect(game.send({ type: "dealIn", actor: "cat" }).type).toBe("dealIn");
  });
});

test("B8 M3 the hero points that a last mythic burn gave go back with it, and do not hang on each other", () => {
  const game = playing();
  game.adjust("ann", { mythicTier: 1, mythicBurned: 3 });
  const [first, last, ...later] = [1, 2, 3, 4].map(() => game.use("ann", "burnReroll", game.roll("ann", 5)));
  expect(chainOf(game, later[0])).toEqual([later[0]]);
  expect(chainOf(game, first)).toEqual([later[1], later[0], first]);
  game.undo(last);
  expect([game.hero("ann").mythic.perDay, game.actors.ann.hero.map(({ id }) => id).at(-1)]).toEqual([1, first.id]);
});

describe("after a hand was passed on", () => {
  test("B8 an earlier use takes the passing along, since the hand would have been another", () => {
    const game = playing({ ann: "minor major", bob: "minor" });
    const uses = ["ann", "bob"].map((id) => game.use(id, "step"));
    game.do({ type: "moveHand", from: "ann", to: "wolf" });
    game.do({ type: "moveHand", from: "wolf", to: "cat" });
    game.do({ type: "moveHand", from: "bob" });
    uses.forEach(game.undo);
    expect(["ann", "bob", "wolf", "cat"].map(game.hand)).toEqual(["minor major", "minor", "", ""]);
  });

  test("B8 a deal is taken back from the heir, unless the heir has used it", () => {
    const game = playing();
    const deal = game.do({ type: "dealIn", actor: "cat" });
    game.do({ type: "moveHand", from: "cat", to: "wolf" });
    const use = game.use("wolf", "step");
    expect(undo(game, deal)).toBe("shard-drawn");
    [use, deal].forEach(game.undo);
    expect([game.hand("wolf"), game.table.session.seats.map(({ id }) => id)]).toEqual(["", ["ann", "bob"]]);
  });
});

test("B8 a latecomer's hero point, which the deal did not give, does not hold the deal up", () => {
  const game = playing();
  const deal = game.do({ type: "dealIn", actor: "cat" });
  game.use("cat", "bonusAfter", game.roll("cat", 5));
  game.undo(deal);
  expect([game.hand("cat"), game.hero("cat").available]).toEqual(["", 1]);
});
