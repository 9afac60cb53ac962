import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { explain } from "../../../src/rules/model/fields";
import { AS_WRITTEN, RuleSet } from "../../../src/rules/model/rule-set";
import { offersFor } from "../../../src/rules/use/offer";
import { Game, playing } from "../game";

const setRules = (game, rules) => game.do({ type: "setRules", rules });

function under(rules, hands = {}) {
  const game = playing(hands);
  setRules(game, rules);
  return game;
}

describe("effects", () => {
  test("one that is off is neither offered nor accepted", () => {
    const game = under({ effects: { extraTurn: { off: true } } }, { ann: "miraculous" });
    const offered = offersFor(game.context("p1"), game.creature("ann")).map(({ use }) => use.effect);
    expect([offered.includes("extraTurn"), offered.includes("grantMajor")]).toEqual([false, true]);
    expect(game.try("ann", "extraTurn", { byHand: true })).toBe("rules-off");
  });

  test("each costs the tier that the table gives it, and only a Miraculous price leaves the game", () => {
    const effects = { step: { tier: "miraculous" }, extraTurn: { tier: "major" } };
    const game = under({ effects }, { ann: "minor miraculous miraculous" });
    expect(game.use("ann", "extraTurn").pay).toEqual(["miraculous"]);
    expect(game.table.stock.miraculous).toBe(2);
    game.use("ann", "step");
    expect([game.table.stock.miraculous, game.try("ann", "step")]).toEqual([1, "cannot-pay"]);
  });

  test("emptying a hand for a Miraculous price destroys only the shard that paid", () => {
    const game = under({ effects: { wardDeath: { tier: "miraculous" } } }, { ann: "miraculous miraculous" });
    game.land("ann", 25);
    game.use("ann", "wardDeath");
    expect([game.hand("ann"), game.pouch().miraculous]).toEqual(["", 1]);
  });

  test("a free Major effect cannot buy more free effects", () => {
    const game = under({ effects: { grantMajor: { tier: "major" } } }, { ann: "major" });
    game.use("ann", "grantMajor");
    expect([game.try("ann", "grantMajor"), game.try("ann", "extraAction")]).toEqual(["cannot-pay", "ok"]);
  });

  test("points and bonuses are the table's, and an old line keeps what it paid and got", () => {
    const game = playing();
    const old = game.use("bob", "bonusAfter", game.roll("bob", 5));
    setRules(game, { effects: { bonusAfter: { points: 2, bonus: 5 } } });
    const roll = game.roll("ann", 5);
    game.use("ann", "bonusAfter", roll);
    expect([game.read(roll).total, game.hero("ann").available]).toEqual([15, 0]);
    expect([game.line(old, "p1"), game.hero("bob").available]).toMatchObject([{ points: 1, amount: 2 }, 1]);
  });

  test("a bonus that was ready comes back when a price that its payer could not meet is undone", () => {
    const game = playing();
    game.use("ann", "bonusBefore");
    game.undo(setRules(game, { effects: { bonusBefore: { points: 3 } } }));
    expect(game.table.armed.map(({ effect }) => effect)).toEqual(["bonusBefore"]);
  });

  test("what was ready at an old price is put away, and comes back with an undo", () => {
    const game = playing({ ann: "moderate" });
    game.use("ann", "rollTwice");
    game.use("bob", "bonusBefore");
    const change = setRules(game, { effects: { rollTwice: { tier: "major" } } });
    expect(game.table.armed.map(({ effect }) => effect)).toEqual(["bonusBefore"]);
    game.undo(change);
    expect([game.table.armed.length, game.table.rules]).toEqual([2, undefined]);
  });
});

describe("hero points", () => {
  const owned = (game) => game.hero("ann").owned;

  test("start at, rise by and stop at the table's numbers", () => {
    const game = new Game();
    setRules(game, { heroPoints: { first: 1, cap: 5, firstLevel: 2, everyLevels: 3 } });
    expect([1, 2, 4, 5, 8, 11, 14].map((level) => (game.level("ann", level), owned(game)))).toEqual([
      1, 2, 2, 3, 4, 5, 5,
    ]);
    const award = (heroPoints) => game.send({ type: "adjust", changes: [{ holder: "bob", heroPoints }] });
    expect([award(5).type, award(6)]).toEqual(["adjust", "invalid:points"]);
  });

  test("stricter rules in mid-campaign take no point away, and announce no milestone", () => {
    const game = playing();
    game.level("ann", 8);
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    setRules(game, { heroPoints: { first: 0, cap: 2, firstLevel: 10, everyLevels: 10 } });
    expect([game.hero("ann"), game.level("ann", 9)]).toMatchObject([{ owned: 3, available: 2 }, "no-effect"]);
    for (let i = 0; i < 2; i++) game.use("ann", "burnReroll", game.roll("ann", 5));
    expect([owned(game), game.level("ann", 10).mode, owned(game)]).toEqual([1, "gain", 2]);
  });
});

describe("switches", () => {
  test("without predestination a natural 1 can be rerolled", () => {
    const game = under({ predestination: false }, { ann: "minor" });
    expect(game.try("ann", "reroll", game.roll("ann", 1))).toBe("ok");
  });

  test("without the lock a second shard follows the first", () => {
    const game = under({ lock: false }, { ann: "minor minor" }).fight("orc", "ann");
    expect([game.try("ann", "step"), game.try("ann", "step")]).toEqual(["ok", "ok"]);
  });

  test("without the pair one shard helps an ally", () => {
    const game = under({ allyPair: false }, { ann: "minor" });
    expect(game.use("ann", "step", { ally: "bob" }).pay).toEqual(["minor"]);
  });

  test.each([
    [{}, ["cannot-pay", "not-yours"]],
    [{ companionShards: true }, ["ok", "not-yours"]],
    [{ companionPoints: true }, ["cannot-pay", "ok"]],
  ])("a companion's roll under %j", (rules, answers) => {
    const game = under({ names: { shards: "Chips" }, ...rules }, { ann: "minor", bob: "minor" });
    const tries = (id) => ["reroll", "bonusAfter"].map((effect) => game.try(id, effect, game.roll("wolf", 5)));
    expect([tries("ann"), tries("bob")]).toEqual([answers, ["cannot-pay", "not-yours"]]);
  });
});

describe("a rule set", () => {
  test("that is empty is the rules as written, and is not stored", () => {
    const game = under({ lock: false });
    setRules(game, {});
    expect([game.table.rules, game.send({ type: "setRules", rules: AS_WRITTEN })]).toEqual([undefined, "no-effect"]);
  });

  test.each([
    ["tiers.legend", { tiers: { legend: {} } }],
    ["tiers.minor.color", { tiers: { minor: { color: "red; display: none" } } }],
    ["tiers.minor.picture", { tiers: { minor: { picture: 'a.png"); color: red' } } }],
    ["heroPoints.first", { heroPoints: { first: 4 } }],
    ["effects.reroll.points", { effects: { reroll: { points: 0 } } }],
    ["names.shards", { names: { shards: "x".repeat(41) } }],
  ])("names its fault at %s", (field, rules) => {
    expect(explain(v.safeParse(RuleSet, rules).issues)).toMatch(`${field}: `);
  });

  test("cannot name an unknown effect", () => {
    expect(playing().send({ type: "setRules", rules: { effects: { wish: {} } } })).toBe("invalid:effect");
  });
});
