import { describe, expect, test } from "vitest";
import { Game } from "../game";

const adjust = (game, ...changes) => game.send({ type: "adjust", changes });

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

describe("lasting injuries", () => {
  const injuries = (game) => game.actors.ann.hero.filter(({ type }) => type === "injury");

  test("H12 are kept with their cure until the GM removes them", () => {
    const game = new Game();
    const injure = (fields, user) => game.send({ type: "injury", actor: "ann", ...fields }, user);
    game.land("ann", 50);
    const { id } = game.use("ann", "cheatDeath");
    expect(injure({ id, text: " Burned hand " })).toMatchObject({ text: "Burned hand", who: { id: "ann" } });
    expect(injure({ id, cure: " Regeneration " }).mode).toBeUndefined();
    const other = injure({});
    game.start("ann");
    expect(injuries(game)).toEqual([
      { type: "injury", id, text: "Burned hand", cure: "Regeneration", kind: "fire", amount: 50 },
      { type: "injury", id: other.id, text: "", cure: "" },
    ]);
    expect(injure({ id, remove: true }, "p1")).toBe("not-allowed");
    expect(injure({ id, remove: true })).toMatchObject({ mode: "healed", text: "Burned hand" });
    expect([injuries(game).map((injury) => injury.id), game.hero("ann").owned]).toEqual([[other.id], 0]);
    expect([injure({ id }), injure({ remove: true })]).toEqual(["invalid:entry", "invalid:entry"]);
  });
});

test("a command about a character is refused where there is none that the asker can change", () => {
  const game = new Game();
  game.actors.cat.hero = "damaged";
  const rest = (actor, user) => game.send({ type: "rest", actor }, user);
  expect([rest("nobody"), rest("ann", "p2"), rest("orc"), rest("cat"), rest("ann")]).toEqual([
    ...["invalid:actor", "not-allowed", "invalid:hero", "damaged", "not-mythic"],
  ]);
  game.settings.heroPoints = false;
  const answers = [rest("ann"), game.level("ann", 4), game.send({ type: "injury", actor: "ann" })];
  expect(answers).toEqual(["rules-off", "rules-off", "rules-off"]);
});
