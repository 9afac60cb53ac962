import { describe, expect, test } from "vitest";
import { newActor } from "./documents";
import { Game, playing, shards } from "./game";

const adjust = (game, ...changes) => game.send({ type: "adjust", changes });

describe("adjusting hands", () => {
  test("only the tiers given change, and the ledger says who, what and when", () => {
    const game = playing({ ann: "minor major" });
    const entry = adjust(
      game,
      { holder: "ann", shards: { minor: 3 }, heroPoints: 1 },
      { holder: "bob", shards: { minor: 0 } },
    );
    expect(entry).toMatchObject({ user: "gm", time: expect.any(Number), heroes: [{ who: { id: "ann" }, points: 1 }] });
    expect(entry.moves).toEqual([{ who: { id: "ann", name: "ANN" }, by: shards("minor minor") }]);
    expect(game.hand("ann")).toBe("minor minor minor major");
  });

  test("S10 shards come from the pouch, all or none, and can change hands in one edit", () => {
    const game = playing({ bob: "major major major major major major miraculous" });
    const toAnn = { holder: "ann", shards: { major: 1, miraculous: 1 } };
    expect(adjust(game, { holder: "cat", shards: { minor: 1 } }, toAnn)).toBe("pouch-short");
    adjust(game, toAnn, { holder: "bob", shards: { major: 0, miraculous: 0 } });
    expect([game.hand("ann"), game.table.deeds]).toEqual(["major miraculous", [{ name: "", holder: "ann" }]]);
  });

  test("S7 a Miraculous shard that changes hands in one edit keeps its deed, whoever is listed first", () => {
    const game = playing({ ann: "miraculous miraculous" });
    game.do({ type: "addMiraculous", deed: "Held the bridge" });
    game.give("bob", "miraculous");
    adjust(game, { holder: "ann", shards: { miraculous: 3 } }, { holder: "bob", shards: { miraculous: 0 } });
    expect(game.table.deeds.at(-1)).toEqual({ name: "Held the bridge", holder: "ann" });
  });

  test("a campaign from paper brings only the Miraculous shards that the pouch lacks", () => {
    const game = playing({ bob: "miraculous miraculous miraculous" });
    game.do({ type: "addMiraculous", deed: "Old" });
    const changes = [
      { holder: "ann", shards: { miraculous: 2 } },
      { holder: "bob", shards: { miraculous: 2 } },
    ];
    game.do({ type: "adjust", changes, grow: true });
    expect(game.table.stock.miraculous).toBe(4);
    expect(adjust(game, { holder: "cat", shards: { miraculous: 1 } })).toBe("pouch-short");
    expect([game.give("cat", "miraculous").type, game.table.stock.miraculous]).toEqual(["adjust", 5]);
  });

  test("S8 the GM is given no Miraculous shard", () => {
    const game = new Game();
    game.do({ type: "addMiraculous", deed: "" });
    expect(adjust(game, { holder: "gm", shards: { miraculous: 1 } })).toBe("gm-miraculous");
  });

  test("the hand of a deleted character can still be edited, but not that of nobody", () => {
    const game = playing({ ann: "minor" });
    delete game.actors.ann;
    expect([game.give("ann", "major").type, game.hand("ann")]).toEqual(["adjust", "major"]);
    expect(adjust(game, { holder: "ann", heroPoints: 1 })).toBe("invalid:hero");
    expect(adjust(game, { holder: "nobody", shards: {} })).toBe("invalid:actor");
    expect(adjust(game, { holder: "bob" }, { holder: "bob" })).toBe("invalid:seats");
  });

  test("a character who is listed both by their actor and by their token is not edited twice", () => {
    const game = playing();
    game.actors.token = newActor("token", "party", { home: "ann", owners: ["p1"] });
    const edits = ["ann", "token"].map((holder) => ({ holder, shards: { minor: 2 } }));
    expect([adjust(game, ...edits), game.hand("ann")]).toEqual(["invalid:seats", ""]);
  });

  test.each([
    ["shards", { shards: { minor: 1 } }, { heroPoints: 1 }],
    ["heroPoints", { heroPoints: 1 }, { shards: { minor: 1 } }],
  ])("with %s off, only the other set can be edited", (setting, refused, allowed) => {
    const game = new Game({ [setting]: false });
    expect(adjust(game, { holder: "ann", ...refused })).toBe("rules-off");
    expect(adjust(game, { holder: "ann", ...allowed }).type).toBe("adjust");
  });
});

describe("moving a hand", () => {
  const seats = (game) => game.table.session.seats.map(({ id }) => id);
  const players = (game) => game.table.hands.map(({ who, player }) => `${who.id} ${player}`);

  test("a new character takes over the shards, their deeds and the seat", () => {
    const game = playing();
    for (const deed of ["First", "Second"]) game.do({ type: "addMiraculous", deed });
    game.give("cat", "miraculous");
    game.give("bob", "minor miraculous");
    game.do({ type: "moveHand", from: "cat" });
    expect(game.do({ type: "moveHand", from: "bob", to: "wolf" }).moves).toHaveLength(2);
    expect([game.hand("wolf"), seats(game), players(game)]).toEqual([
      "minor miraculous",
      ["ann", "wolf"],
      ["ann p1", "gm undefined", "wolf p2"],
    ]);
    expect(game.table.deeds).toEqual([{ name: "First" }, { name: "Second", holder: "wolf" }]);
  });

  test("a character who is seated adds them to their own", () => {
    const game = playing({ ann: "minor", bob: "major", cat: "moderate" });
    game.do({ type: "moveHand", from: "bob", to: "ann" });
    expect([game.hand("ann"), seats(game), players(game)[0]]).toEqual(["minor major", ["ann", "bob"], "ann p1"]);
    game.do({ type: "moveHand", from: "cat", to: "wolf" });
    expect(seats(game)).toEqual(["ann", "bob"]);
  });

  test("a deleted character's hand can be returned to the pouch", () => {
    const game = playing({ ann: "minor major" });
    delete game.actors.ann;
    expect(game.do({ type: "moveHand", from: "ann" }).moves).toMatchObject([{ by: { minor: -1, major: -1 } }]);
    expect([game.pouch(), players(game)]).toEqual([game.table.stock, ["bob p2", "gm undefined"]]);
  });

  test.each([{ from: "cat" }, { from: "gm" }, { from: "ann", to: "nobody" }, { from: "ann", to: "ann" }])(
    "refuses %j",
    (move) => {
      expect(playing().send({ type: "moveHand", ...move })).toBe("invalid:actor");
    },
  );
});

test("S14 a foe or a neutral creature takes no shards of its own until it has had a seat", () => {
  const game = playing({ gm: "minor" });
  const give = (holder) => adjust(game, { holder, shards: { minor: 1 } });
  expect(["orc", "monk"].map(give)).toEqual(Array(2).fill("invalid:holder"));
  expect(game.use("orc", "step").holder).toBe("gm");
  game.do({ type: "dealIn", actor: "monk" });
  expect(["monk", "guard", "wolf"].map((holder) => give(holder).type)).toEqual(Array(3).fill("adjust"));
  game.actors.ogre.hero = [];
  expect(give("ogre").type, "a character that has no player yet").toBe("adjust");
});
