import { describe, expect, test } from "vitest";
import { Game, playing, shards } from "./game";

const adjust = (game, ...changes) => game.send({ type: "adjust", changes });

describe("the stock", () => {
  test("S6 the GM can add to it, tier by tier", () => {
    const game = playing({ ann: "major" });
    const stock = { minor: 30, moderate: 12, major: 1, miraculous: 2 };
    expect(game.do({ type: "setStock", stock: { minor: 30, major: 1, miraculous: 2 } }).stock).toEqual(stock);
    expect([game.table.stock, game.table.deeds]).toEqual([stock, [{ name: "" }, { name: "" }]]);
  });

  test("S10 it cannot go below what is in hands, nor past the limit", () => {
    const game = playing({ ann: "major miraculous" });
    const set = (stock) => game.send({ type: "setStock", stock });
    expect([set({ major: 0 }), set({ miraculous: 0 }), set({ minor: 10_000 })]).toEqual([
      "pouch-short",
      "pouch-short",
      "invalid:stock",
    ]);
  });

  test("S7 Miraculous shards with no deed are the first to go", () => {
    const game = new Game();
    game.do({ type: "addMiraculous", deed: "Held the bridge" });
    for (const miraculous of [3, 1]) game.do({ type: "setStock", stock: { miraculous } });
    expect(game.table.deeds).toEqual([{ name: "Held the bridge" }]);
  });
});

describe("adjusting hands", () => {
  test("case 25: only the tiers given change, and the ledger says who, what and when", () => {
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

  test.each([
    ["shards", { shards: { minor: 1 } }, { heroPoints: 1 }],
    ["heroPoints", { heroPoints: 1 }, { shards: { minor: 1 } }],
  ])("with %s off, only the other set can be edited", (setting, refused, allowed) => {
    const game = new Game({ [setting]: false });
    expect(adjust(game, { holder: "ann", ...refused })).toBe("rules-off");
    expect(adjust(game, { holder: "ann", ...allowed }).type).toBe("adjust");
  });
});

describe("adjusting heroes", () => {
  test("H2 past milestones count as paid", () => {
    const game = new Game();
    game.actors.ann.level = 9;
    const entry = adjust(game, { holder: "ann", heroPoints: 1 }, { holder: "bob", heroPoints: 0 });
    expect(entry.heroes.map(({ who, points }) => [who.id, points])).toEqual([
      ["ann", 1],
      ["bob", 0],
    ]);
    game.level("ann", 12);
    expect(game.hero("ann").owned).toBe(2);
  });

  test("M4 the fall and the points after it can be set together", () => {
    const game = new Game();
    game.adjust("ann", { heroPoints: 0 });
    game.adjust("ann", { mythicTier: 2, mythicBurned: 6, heroPoints: 0 });
    game.adjust("ann", { mythicTier: 0, heroPoints: 3 });
    expect(game.hero("ann")).toEqual({ owned: 3, available: 3, mythic: null });
  });

  test("M5 a mythic character keeps at least one use, and a mortal has burned none", () => {
    const game = new Game();
    game.adjust("ann", { mythicTier: 2, mythicBurned: 5 });
    expect(adjust(game, { holder: "ann", mythicTier: 1 })).toBe("invalid:tier");
    expect(adjust(game, { holder: "ann", mythicBurned: 7 })).toBe("invalid:tier");
    expect(adjust(game, { holder: "bob", mythicBurned: 1 })).toBe("not-mythic");
    expect(game.adjust("ann", { mythicBurned: 0 }).heroes).toMatchObject([{ tier: 2 }]);
    expect(game.hero("ann").mythic.perDay).toBe(7);
  });

  test("an edit that changes nothing of mythic power writes nothing", () => {
    const game = new Game();
    game.adjust("ann", { mythicTier: 2 });
    const changes = [
      { holder: "ann", mythicTier: 2, heroPoints: 0 },
      { holder: "bob", mythicTier: 0, mythicBurned: 0 },
    ];
    expect(adjust(game, ...changes).writes).toEqual([]);
  });

  test("refuses a creature that has no points, or whose record is damaged", () => {
    const game = new Game();
    game.actors.ann.hero = "damaged";
    const answers = ["orc", "gm", "ann"].map((holder) => adjust(game, { holder, mythicTier: 1 }));
    expect(answers).toEqual(["invalid:hero", "invalid:hero", "damaged"]);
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

describe("unlocking", () => {
  const unlock = (game, actor = "ann") => game.send({ type: "unlock", actor });

  test("S13 the GM can lift both locks of anyone who has one", () => {
    const game = playing({ ann: "minor minor" });
    expect([unlock(game, "nobody"), unlock(game), unlock(game.fight("ann", "orc"))]).toEqual([
      "invalid:actor",
      "no-effect",
      "no-effect",
    ]);
    game.use("ann", "step");
    expect(unlock(game)).toMatchObject({ who: { id: "ann" }, writes: [{ lock: "shard", to: null, from: 1 }] });
    game.use("ann", "step");
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    unlock(game);
    expect([game.locked("ann"), game.locked("ann", "hero")]).toEqual([false, false]);
  });

  test("S13 after the tracker was set back by rounds, it also lets turns count again", () => {
    const game = playing({ ann: "minor minor" }).fight("ann", "orc");
    game.next(8);
    game.use("ann", "step");
    game.track({ round: 1 });
    unlock(game);
    game.use("ann", "step");
    game.next(2);
    expect(game.locked("ann")).toBe(false);
  });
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
