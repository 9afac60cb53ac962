import { describe, expect, test } from "vitest";
import { applyHero, milestonesAt, nextMilestone } from "../../../src/rules/hero/hero";
import { playing } from "../game";

const spend = (game) => game.try("ann", "bonusAfter", game.roll("ann", 5));
const burn = (game) => game.try("ann", "burnReroll", game.roll("ann", 5));
/** As in "1 of 3", or "tier 1: 4 of 5" for a mythic character. */
function points(game) {
  const { owned, available, mythic } = game.hero("ann");
  return mythic ? `tier ${mythic.tier}: ${mythic.left} of ${mythic.perDay}` : `${available} of ${owned}`;
}
function mythic(mythicTier, more = {}) {
  const game = playing();
  game.adjust("ann", { mythicTier, ...more });
  return game;
}

describe("hero points", () => {
  test.each([
    [1, 2],
    [3, 2],
    [4, 3],
    [20, 3],
  ])("H1 H2 a character first seen at level %i has %i", (level, owned) => {
    const game = playing();
    game.actors.ann.level = level;
    expect(game.hero("ann")).toEqual({ owned, available: owned, mythic: null });
  });

  test("H1 a milestone comes at every fourth level", () => {
    expect([-1, 3, 4, 7, 8, 20].map((level) => milestonesAt(level, {}))).toEqual([0, 0, 1, 1, 2, 5]);
    expect([1, 3, 4, 19].map((level) => nextMilestone(level, {}))).toEqual([4, 4, 8, 20]);
  });

  test("H2 the cap counts spent points, and a point gained at it is lost", () => {
    const game = playing();
    game.level("ann", 4);
    spend(game);
    game.level("ann", 8);
    expect(points(game)).toBe("2 of 3");
    burn(game);
    expect(points(game)).toBe("1 of 2");
  });

  test("H2 each milestone pays once, however often the level is edited", () => {
    const game = playing();
    game.level("ann", 4);
    for (let i = 0; i < 3; i++) burn(game);
    const seen = [3, 4, 40, 4, 8].map((level) => (game.level("ann", level), points(game)));
    expect(seen).toEqual(["0 of 0", "0 of 0", "3 of 3", "0 of 0", "1 of 1"]);
  });

  test("H2 a level typed by mistake gives nothing, even if a point is burned before it is corrected", () => {
    const game = playing();
    game.level("ann", 20);
    burn(game);
    expect([1, 4].map((level) => (game.level("ann", level), points(game)))).toEqual(["1 of 1", "2 of 2"]);
  });

  test("H3 a spent point returns when the next session starts, and a burned one never", () => {
    const game = playing();
    expect([spend(game), burn(game), points(game)]).toEqual(["ok", "ok", "0 of 1"]);
    game.do({ type: "endSession" });
    expect(points(game)).toBe("0 of 1");
    game.start("bob");
    expect(points(game)).toBe("1 of 1");
  });

  test("H3 only an unspent point can be burned", () => {
    const game = playing();
    expect([spend(game), spend(game), burn(game), spend(game)]).toEqual(["ok", "ok", "cannot-pay", "cannot-pay"]);
  });

  test("points that the GM takes away and gives back come back unspent", () => {
    const game = playing();
    spend(game);
    expect([3, 0, 2].map((heroPoints) => (game.adjust("ann", { heroPoints }), points(game)))).toEqual([
      "2 of 3",
      "0 of 0",
      "2 of 2",
    ]);
  });

  test("the GM's figure holds for a character who has burned more than their level now gives", () => {
    const game = playing();
    game.level("ann", 4);
    for (let i = 0; i < 3; i++) burn(game);
    game.level("ann", 1);
    game.adjust("ann", { heroPoints: 1 });
    expect(points(game)).toBe("1 of 1");
  });

  test("a creature with no record, or a damaged one, has none to use", () => {
    const game = playing();
    expect([game.hero("orc"), game.try("orc", "bonusBefore")]).toEqual([
      { owned: 0, available: 0, mythic: null },
      "cannot-pay",
    ]);
    game.actors.ann.hero = "damaged";
    expect([points(game), spend(game)]).toEqual(["0 of 0", "damaged"]);
  });

  test("a record keeps its last twelve spends and everything else, and a repeated step adds nothing", () => {
    const spends = Array.from({ length: 13 }, (_, i) => ({ type: "spend", id: `s${i}`, session: "" }));
    const other = { type: "expend", id: "s12" };
    const write = { type: "hero", doc: "ann", add: spends.slice(12), remove: [] };
    const once = applyHero([other, ...spends.slice(0, 12)], write);
    expect([once, applyHero(once, write)]).toEqual([[other, ...spends.slice(1)], once]);
  });
});

describe("mythic power", () => {
  test("M1 whoever ascends loses all hero points", () => {
    const game = mythic(1);
    expect(game.hero("ann")).toEqual({ owned: 0, available: 0, mythic: { tier: 1, perDay: 5, left: 5 } });
    expect([spend(game), game.try("ann", "recoverHp")]).toEqual(["mythic", "mythic"]);
  });

  test("M1 and gains no more, from a level or from the GM", () => {
    const game = mythic(1);
    expect(game.level("ann", 8)).toMatchObject({ mode: "mythic", amount: 0, writes: [] });
    expect(game.send({ type: "adjust", changes: [{ holder: "ann", heroPoints: 1 }] })).toBe("mythic");
  });

  test("M2 uses are burned one for a point, and for good", () => {
    const game = mythic(2);
    burn(game);
    game.use("ann", "burnEnemyReroll", game.roll("orc", 15));
    game.land("ann", 50);
    expect(game.use("ann", "cheatDeath")).toMatchObject({ mythic: true, points: 2, heroes: [{ points: 0, tier: 2 }] });
    game.start("ann");
    expect(points(game)).toBe("tier 2: 3 of 3");
  });

  test("M3 burning the last use ends it, and B8 an undo brings it back", () => {
    const game = mythic(1, { mythicBurned: 4 });
    const last = game.use("ann", "burnReroll", game.roll("ann", 5));
    expect([points(game), last.heroes]).toMatchObject(["2 of 2", [{ points: 2, tier: 0 }]]);
    game.undo(last);
    expect(points(game)).toBe("tier 1: 1 of 1");
  });

  test("M4 whoever loses it has 2 unspent points, and milestones passed meanwhile are not paid", () => {
    const game = playing();
    expect([spend(game), burn(game)]).toEqual(["ok", "ok"]);
    game.adjust("ann", { mythicTier: 1 });
    game.level("ann", 8);
    game.adjust("ann", { mythicTier: 0 });
    expect(points(game)).toBe("2 of 2");
    game.level("ann", 12);
    expect(points(game)).toBe("3 of 3");
  });

  test("M5 uses per day are 3 and twice the tier, less those burned, whatever the tier becomes", () => {
    const game = mythic(1);
    const use = game.use("ann", "burnReroll", game.roll("ann", 5));
    game.use("ann", "mythicPower");
    game.adjust("ann", { mythicTier: 10 });
    expect(points(game)).toBe("tier 10: 21 of 22");
    game.undo(use);
    expect(points(game)).toBe("tier 10: 22 of 23");
  });

  test("M5 only a use that is unexpended can be burned, and a rest brings the others back", () => {
    const game = mythic(1, { mythicBurned: 2 });
    burn(game);
    expect([1, 2, 3].map(() => game.try("ann", "mythicPower"))).toEqual(["ok", "ok", "cannot-pay"]);
    expect(burn(game)).toBe("cannot-pay");
    game.adjust("ann", { mythicBurned: 4 });
    expect(points(game)).toBe("tier 1: 0 of 1");
    game.do({ type: "rest", actor: "ann" }, "p1");
    expect([points(game), game.send({ type: "rest", actor: "ann" })]).toEqual(["tier 1: 1 of 1", "no-effect"]);
  });

  test("M5 ascending again starts with none burned or expended", () => {
    const game = mythic(1, { mythicBurned: 3 });
    game.use("ann", "mythicPower");
    for (const mythicTier of [0, 1]) game.adjust("ann", { mythicTier });
    expect(points(game)).toBe("tier 1: 5 of 5");
  });

  test.each(["surge", "mythicPower"])("M6 %s expends a use for the day, and B8 is undone", (effect) => {
    const game = mythic(1).fight("ann", "orc");
    const roll = game.roll("ann", 5);
    const before = game.state();
    const use = game.use("ann", effect, roll);
    expect([points(game), game.locked("ann", "hero")]).toEqual(["tier 1: 4 of 5", effect === "surge"]);
    game.undo(use);
    expect(game.state()).toEqual(before);
    expect(game.try("bob", effect, game.roll("bob", 5))).toBe("not-mythic");
  });
});

test("one character, from level 1 to 20, through spending, burning, ascent and fall", () => {
  const game = playing();
  const level = (to) => () => game.level("ann", to);
  const nextSession = () => game.start("ann");
  const story = [
    [() => spend(game), "1 of 2"],
    [level(2), "1 of 2"],
    [nextSession, "2 of 2"],
    [() => burn(game), "1 of 1"],
    [level(4), "2 of 2"],
    [() => (game.land("ann", 50), game.use("ann", "cheatDeath")), "0 of 0"],
    [nextSession, "0 of 0"],
    [level(8), "1 of 1"],
    [() => (game.heal("ann", 1), game.use("ann", "recoverHp")), "0 of 1"],
    [() => game.adjust("ann", { mythicTier: 1 }), "tier 1: 5 of 5"],
    [() => game.use("ann", "surge", game.roll("ann", 5)), "tier 1: 4 of 5"],
    [level(12), "tier 1: 4 of 5"],
    [() => (game.land("ann", 50), game.use("ann", "cheatDeath")), "tier 1: 2 of 3"],
    [() => [burn(game), burn(game), burn(game)], "tier 1: 0 of 1"],
    [() => game.do({ type: "rest", actor: "ann" }), "tier 1: 1 of 1"],
    [() => burn(game), "2 of 2"],
    [level(15), "2 of 2"],
    [level(16), "3 of 3"],
    [() => spend(game), "2 of 3"],
    [level(20), "2 of 3"],
    [nextSession, "3 of 3"],
  ];
  expect(story.map(([act]) => (act(), points(game)))).toEqual(story.map(([, expected]) => expected));
  expect(game.actors.ann.hero.filter(({ type }) => type === "injury")).toHaveLength(2);
});

describe("H2 a burn at a level that is later lowered", () => {
  const through = (game, ...levels) => levels.map((level) => (game.level("ann", level), game.hero("ann").owned));

  test("milestones whose points were burned do not pay again", () => {
    const game = playing();
    game.level("ann", 9);
    for (let i = 0; i < 3; i++) burn(game);
    expect(through(game, 1, 4, 8, 12)).toEqual([0, 0, 0, 1]);
  });

  test.each([14, 44])("costs no later milestone where 4 was typed as %i", (typo) => {
    const game = playing();
    through(game, 4, typo);
    burn(game);
    expect(through(game, 4, 8)).toEqual([2, 3]);
    burn(game);
    expect(through(game, 12)).toEqual([3]);
  });

  test("nor does an award, which leaves what the GM typed", () => {
    const game = playing();
    through(game, 3, 33);
    game.adjust("ann", { heroPoints: 1 });
    expect(through(game, 3, 4, 8)).toEqual([1, 2, 3]);
  });

  test("nor does a fall from myth", () => {
    const game = mythic(1);
    through(game, 3, 33);
    game.adjust("ann", { mythicTier: 0 });
    expect(through(game, 3, 4)).toEqual([2, 3]);
  });

  test("nor where it was a mythic use", () => {
    const game = mythic(1, { mythicBurned: 4 });
    through(game, 4, 44);
    burn(game);
    expect(through(game, 4, 8)).toEqual([2, 3]);
  });

  test("is not given back by climbing the same levels again", () => {
    const game = playing();
    through(game, 4, 8, 12);
    burn(game);
    expect(through(game, 1, 4, 8, 12).at(-1)).toBe(2);
  });
});
