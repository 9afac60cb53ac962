import { describe, expect, test } from "vitest";
import { previewUndo } from "../../src/rules/decide";
import { Game, playing } from "./game";

/** A session in which every kind of change has something to work on. */
function evening() {
  const game = playing({ ann: "minor moderate miraculous", bob: "major", gm: "minor minor" });
  game.adjust("cat", { mythicTier: 2 });
  game.use("cat", "mythicPower");
  game.use("bob", "bonusAfter", game.roll("bob", 5));
  game.use("ann", "rollTwice");
  game.do({ type: "addMiraculous", deed: "The bridge" });
  game.injury = game.do({ type: "injury", actor: "ann", text: "A limp" });
  return game;
}

const CHANGES = {
  "a hand": () => ({ type: "adjust", changes: [{ holder: "bob", shards: { major: 0, miraculous: 3 } }], grow: true }),
  "a hand that had something ready": () => ({ type: "adjust", changes: [{ holder: "ann", shards: { moderate: 0 } }] }),
  points: () => ({ type: "adjust", changes: [{ holder: "bob", heroPoints: 0 }] }),
  "an ascent": () => ({ type: "adjust", changes: [{ holder: "bob", mythicTier: 3 }] }),
  "a fall from myth": () => ({ type: "adjust", changes: [{ holder: "cat", mythicTier: 0 }] }),
  "the stock": () => ({ type: "setStock", stock: { minor: 30, major: 2, miraculous: 1 } }),
  "a new deed": () => ({ type: "addMiraculous", deed: "The tower" }),
  "a renamed deed": () => ({ type: "renameDeed", deed: "The bridge", to: "The ford" }),
  "a removed deed": () => ({ type: "removeDeed", deed: "The bridge" }),
  "a hand passed on": () => ({ type: "moveHand", from: "ann", to: "wolf" }),
  "a hand returned": () => ({ type: "moveHand", from: "ann" }),
  "a rewritten injury": ({ injury }) => ({ type: "injury", actor: "ann", id: injury.id, text: "A scar" }),
  "a removed injury": ({ injury }) => ({ type: "injury", actor: "ann", id: injury.id, remove: true }),
  "a rest": () => ({ type: "rest", actor: "cat" }),
  "a point handed back": () => ({ type: "returnPoint", actor: "bob" }),
  "the end of the session": () => ({ type: "endSession" }),
};

test.each(Object.entries(CHANGES))("B8 the GM can undo %s, once", (_, commandFor) => {
  const game = evening();
  const before = game.state();
  const entry = game.do(commandFor(game));
  expect(game.state()).not.toEqual(before);
  expect(game.send({ type: "undo", id: entry.id }, "p1")).toBe("not-allowed");
  expect(game.undo(entry).of).toBe(entry.type);
  expect(game.state()).toEqual(before);
  expect(previewUndo(game.context(), entry.id)).toBe("not-undoable");
});

describe("B8 undoing a change after more has happened", () => {
  test("keeps what others did since, in a later session too", () => {
    const game = playing({ ann: "minor minor" }, { draw: 0 });
    const gift = game.give("ann", "minor minor major");
    game.use("ann", "step");
    game.start("ann");
    game.undo(gift);
    expect(game.hand("ann")).toBe("minor");
  });

  test("is refused once what it gave has been used", () => {
    const game = playing();
    const gift = game.give("ann", "minor");
    const award = game.adjust("bob", { heroPoints: 3 });
    const ascent = game.adjust("cat", { mythicTier: 1 });
    game.use("ann", "step");
    for (let i = 0; i < 3; i++) game.use("bob", "burnReroll", game.roll("bob", 5));
    game.use("cat", "mythicPower");
    const refusals = [gift, award, ascent].map(({ id }) => previewUndo(game.context(), id));
    expect(refusals).toEqual(["shard-drawn", "points-used", "points-used"]);
  });

  test("the end of a session stands once the next has begun, and opens again with that deal undone", () => {
    const game = playing();
    const end = game.do({ type: "endSession" });
    const next = game.start("ann");
    expect(previewUndo(game.context(), end.id)).toBe("not-undoable");
    game.undo(next);
    game.undo(end);
    expect(game.table.session).toMatchObject({ number: 1, open: true });
  });

  test("an injury goes with the changes made to it since", () => {
    const game = playing();
    const injury = game.do({ type: "injury", actor: "ann", text: "A limp" });
    game.do({ type: "injury", actor: "ann", id: injury.id, text: "A scar" });
    game.undo(injury);
    expect(game.actors.ann.hero).toEqual([]);
  });

  test("a use whose point was handed back gives no second point", () => {
    const game = playing();
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    const use = game.use("ann", "bonusAfter", game.roll("ann", 5));
    game.do({ type: "returnPoint", actor: "ann" });
    expect(game.hero("ann").available).toBe(1);
    game.undo(use);
    expect(game.hero("ann").available).toBe(1);
    expect(game.send({ type: "returnPoint", actor: "bob" })).toBe("no-effect");
  });
});

describe("deeds", () => {
  const deeds = (game) => game.table.deeds.map(({ name }) => name);

  test("lowering the stock removes the newest", () => {
    const game = playing();
    for (const deed of ["The bridge", "Teh tower"]) game.do({ type: "addMiraculous", deed });
    game.do({ type: "setStock", stock: { miraculous: 1 } });
    expect(deeds(game)).toEqual(["The bridge"]);
  });

  test("of two with one name, the one in the given hand is renamed, and gets its name back", () => {
    const game = playing({ ann: "miraculous", bob: "miraculous" });
    game.do({ type: "renameDeed", deed: "", to: "The ford", holder: "bob" });
    const renaming = game.do({ type: "renameDeed", deed: "", to: "The ford", holder: "ann" });
    game.undo(renaming);
    game.do({ type: "addMiraculous", deed: "" });
    game.do({ type: "renameDeed", deed: "", to: "The tower", holder: "ann" });
    expect(deeds(game)).toEqual(["The tower", "The ford", ""]);
  });

  test("one in a hand can be renamed but not removed, and an unknown one neither", () => {
    const game = playing();
    game.do({ type: "addMiraculous", deed: "Teh tower" });
    game.give("ann", "miraculous");
    game.do({ type: "renameDeed", deed: "Teh tower", to: " The tower " });
    expect([deeds(game), game.send({ type: "removeDeed", deed: "The tower" })]).toEqual([["The tower"], "shard-drawn"]);
    expect(game.send({ type: "renameDeed", deed: "Teh tower", to: "x" })).toBe("invalid:deed");
    expect(game.send({ type: "removeDeed", deed: "Teh tower" })).toBe("invalid:deed");
  });
});

test("of two deals asked for at once, the second is refused", () => {
  const game = new Game();
  const start = { type: "startSession", seats: ["ann"], after: game.table.session.id };
  expect([game.send(start).type, game.send(start)]).toEqual(["startSession", "already-started"]);
});

test("shards that are turned on in mid-session can be dealt, once, and that deal undone", () => {
  const game = new Game({ shards: false });
  game.start("ann", "bob");
  game.settings.shards = true;
  const sizes = () => ["ann", "bob", "gm"].map((id) => game.hand(id).split(" ").filter(Boolean).length);
  const deal = game.do({ type: "dealShards" });
  expect([sizes(), game.send({ type: "dealShards" })]).toEqual([[3, 3, 3], "no-effect"]);
  game.undo(deal);
  expect([sizes(), game.send({ type: "dealShards" }).type]).toEqual([[0, 0, 0], "dealShards"]);
});

describe("undoing out of order", () => {
  const deeds = (game) => game.table.deeds.map(({ name }) => name);

  test("H1 a burn that the GM has made good by hand gives no point beyond the cap", () => {
    const game = playing();
    game.adjust("ann", { heroPoints: 3 });
    const burn = game.use("ann", "burnReroll", game.roll("ann", 3));
    game.adjust("ann", { heroPoints: 3 });
    game.undo(burn);
    expect(game.hero("ann")).toMatchObject({ owned: 3, available: 3 });
  });

  test("B8 a deed that was renamed goes, and no older one", () => {
    const game = playing();
    game.do({ type: "addMiraculous", deed: "The bridge" });
    const typo = game.do({ type: "addMiraculous", deed: "The dargon" });
    game.do({ type: "renameDeed", deed: "The dargon", to: "The dragon" });
    game.undo(typo);
    expect(deeds(game)).toEqual(["The bridge"]);
  });

  test("B8 a deed that has been removed takes no other with it", () => {
    const game = playing();
    game.do({ type: "addMiraculous", deed: "The bridge" });
    const { id } = game.do({ type: "addMiraculous", deed: "The dragon" });
    game.do({ type: "removeDeed", deed: "The dragon" });
    expect([game.send({ type: "undo", id }).of, deeds(game)]).toEqual(["addMiraculous", ["The bridge"]]);
  });

  test("B8 a session that is reopened locks only those whose use still stands", () => {
    const game = playing({ ann: "minor", bob: "minor" }).fight("ann", "bob");
    const [use] = [game.use("ann", "step"), game.use("bob", "step")];
    const end = game.do({ type: "endSession" });
    expect(previewUndo(game.context(), use.id).later).toEqual([end]);
    game.undo(use);
    expect([game.locked("ann"), game.locked("bob")]).toEqual([false, true]);
  });

  test("B8 a session that is reopened brings back no effect whose price was returned", () => {
    const game = playing({ ann: "moderate", bob: "miraculous" });
    const roll = game.damage("orc");
    const uses = [game.use("ann", "negateDamage", roll), game.use("bob", "grantMajor")];
    const end = game.do({ type: "endSession" });
    expect(previewUndo(game.context(), uses[0].id).later).toEqual([end]);
    uses.forEach(game.undo);
    game.land("ann", 9, roll);
    expect([game.hand("ann"), game.hp("ann"), game.lastingEffects("bob")]).toEqual(["moderate", 11, []]);
  });
});

test("B8 two passings of a hand, undone in either order, leave the shards once", () => {
  const game = playing({ bob: "major major" });
  const moves = [game.do({ type: "moveHand", from: "bob", to: "ann" }), game.do({ type: "moveHand", from: "ann" })];
  expect(previewUndo(game.context(), moves[0].id).later).toEqual([moves[1]]);
  for (const { id } of moves) game.send({ type: "undo", id });
  expect([game.hand("ann"), game.hand("bob")]).toEqual(["", "major major"]);
});

test("B8 a change can be undone in its own session and the next, and no later", () => {
  const game = playing({}, { draw: 0 });
  const gift = game.give("ann", "major");
  const previews = [1, 2].map(() => (game.start("ann"), previewUndo(game.context(), gift.id)));
  expect(previews).toMatchObject([{ later: [] }, "not-undoable"]);
});

test("B8 a change that the next deal went by stands", () => {
  const game = playing({}, { carry: 1 });
  const gift = game.give("ann", "minor major");
  game.start("ann");
  expect(previewUndo(game.context(), gift.id)).toBe("session-since");
});

describe("the names and numbers of deeds", () => {
  test("a Miraculous shard that is typed into a hand and out again leaves the game, and no other does", () => {
    const game = playing({ ann: "miraculous" });
    game.do({ type: "addMiraculous", deed: "The bridge" });
    game.give("ann", "");
    expect(game.table.deeds).toEqual([{ name: "The bridge" }]);
    game.do({ type: "setStock", stock: { miraculous: 2 } });
    for (const hand of ["miraculous miraculous", ""]) game.give("ann", hand);
    expect(game.pouch().miraculous).toBe(2);
  });

  test("a lowered stock says which deed went", () => {
    const game = playing();
    for (const deed of ["The bridge", "The tower"]) game.do({ type: "addMiraculous", deed });
    expect(game.line(game.do({ type: "setStock", stock: { miraculous: 1 } }), "gm").text).toBe("The tower");
  });

  test("a name of spaces is refused, and the line of a deed follows each new name", () => {
    const game = playing();
    expect(game.send({ type: "addMiraculous", deed: "  " })).toBe("invalid:name");
    const added = game.do({ type: "addMiraculous", deed: "Teh tower" });
    expect(game.send({ type: "renameDeed", deed: "Teh tower", to: " " })).toBe("invalid:name");
    game.do({ type: "renameDeed", deed: "Teh tower", to: "The towr" });
    const last = game.do({ type: "renameDeed", deed: "The towr", to: "The tower" });
    expect(game.line(added, "p1").text).toBe("The tower");
    game.undo(last);
    expect(game.line(added, "p1").text).toBe("The towr");
  });
});

test("B8 S32 a death from an earlier session stays confirmed when its reduction is undone", () => {
  const game = playing({ ann: "moderate" }, { draw: 0 });
  game.hit("ann", 45);
  for (let sessions = 0; sessions < 2; sessions++) game.start("ann");
  const before = game.state().falling;
  game.undo(game.use("ann", "negateDamage", {}, "gm"));
  expect([before, game.state().falling]).toEqual([[], []]);
});

test("B8 S33 a loss that is tied to its roll again takes along the reductions paid while they were apart", () => {
  const game = playing({ ann: "minor minor" });
  const roll = game.damage("orc", { total: 15, against: ["ann"] });
  game.type("ann", 15);
  const untie = game.settle(roll, "untie");
  const halve = game.use("ann", "halveDamage");
  expect(previewUndo(game.context(), untie.id).later).toEqual([halve]);
});
