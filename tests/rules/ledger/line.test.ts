import { describe, expect, test } from "vitest";
import { linesOf } from "../../../src/rules/ledger/line";
import { odds } from "../../../src/rules/use/odds";
import { knownArmed, knownPreview, nameFor, seesPouch } from "../../../src/rules/secrets";
import { offersFor } from "../../../src/rules/use/offer";
import { Game, playing } from "../game";

const ledgerOf = (game, user) => game.ledger.map((entry) => game.line(entry, user));

describe("B5 what a player reads of a roll that they cannot see", () => {
  /** The GM acts for Ann on a blind roll and on what follows from it, and takes some of it back. */
  function evening(natural, face, dc, amount) {
    const game = playing({ ann: "major major major major major", bob: "minor" });
    const blind = { audience: ["gm"], dc, shown: false };
    const roll = game.roll("ann", natural, blind);
    game.dice = [face];
    const use = game.use("ann", "rerollBest", { ...roll, narration: `Rolled ${face}` }, "gm");
    game.do({ type: "narrate", id: use.id, text: `DC ${dc}` });
    game.use("ann", "bonusAfter", roll, "gm");
    game.undo(use);
    game.use("ann", "rollTwice", { against: true });
    const { source } = game.rollArmed("orc", [natural, face], { ...blind, against: ["ann"] });
    const damage = game.damage("orc", { audience: ["gm"], attack: source.message });
    game.use("ann", "halveDamage", damage, "gm");
    game.land("ann", amount, damage);
    return game;
  }

  test("is the same whatever the dice, the DC and the damage were", () => {
    const [low, ...others] = [evening(2, 19, 10, 4), evening(9, 3, 15, 9), evening(19, 12, 30, 16)];
    for (const other of others) {
      for (const user of ["p1", "p2"]) expect(ledgerOf(other, user)).toEqual(ledgerOf(low, user));
      expect(ledgerOf(other, "gm")).not.toEqual(ledgerOf(low, "gm"));
    }
  });

  test("is that a price was paid, and by whom", () => {
    const game = evening(9, 12, 15, 9);
    const use = game.ledger.find(({ effect }) => effect === "rerollBest");
    const { id, type, time, session, user, effect, who, holder, pay, moves } = use;
    const open = { id, type, time, session, user, effect, who, holder, pay, moves, undone: true };
    expect(game.line(use, "p1")).toEqual({ ...open, private: true });
    const details = { message: use.message, index: 0, dice: { old: 9, face: 12, kept: 12 }, text: "DC 15" };
    expect(game.line(use, "gm")).toEqual({
      ...open,
      ...details,
      turn: { of: "attack", from: 1, to: 2 },
      private: false,
    });
  });
});

test("B5 whoever takes a hit may know of it, though they did not see its roll", () => {
  const game = playing({ ann: "minor" });
  game.land("ann", 9, game.damage("orc", { audience: ["gm"] }));
  const use = game.use("ann", "halveDamage");
  expect(["p1", "p2"].map((user) => game.line(use, user).amount)).toEqual([9, undefined]);
});

test("B5 a secret creature is not named to players, wherever it comes up", () => {
  const game = playing({ ann: "minor", gm: "minor minor" }).fight("orc", "ann", "ogre");
  Object.assign(game.actors.orc, { secret: true, hero: [] });
  game.use("ann", "step");
  game.use("ogre", "step", { ally: "orc" });
  game.use("orc", "bonusBefore", { byHand: true });
  game.do({ type: "dealIn", actor: "orc" });
  game.settings.carry = 1;
  game.start();
  const named = (user) => ledgerOf(game, user).filter((line) => /orc/i.test(JSON.stringify(line)));
  expect([named("p1").length, named("gm").length]).toEqual([0, 5]);
  expect(nameFor(game.context("p1"), game.creature("orc").who)).toEqual({ id: "", name: "" });
});

test("B5 the hit points of the GM's creatures and the DC of a retried save are the GM's alone", () => {
  const game = playing({ gm: "minor major major", ann: "major" });
  game.actors.ann.conditions = { stunned: { dc: 15 } };
  Object.assign(game.actors.ogre, { hero: [] });
  for (const id of ["orc", "ann"]) game.land(id, 40);
  const bonus = game.use("ogre", "bonusAfter", game.roll("ogre", 5));
  const uses = [game.use("orc", "halveDamage"), game.use("orc", "wardDeath"), game.use("ann", "wardDeath"), bonus];
  const amounts = (user) => uses.map((use) => game.line(use, user).amount);
  expect([amounts("p1"), amounts("gm")]).toEqual([
    [undefined, undefined, 3, 2],
    [40, 3, 3, 2],
  ]);
  const retry = game.use("ann", "retrySave");
  expect([game.line(retry, "p1").retry, game.line(retry, "gm").retry.dc]).toEqual([
    { condition: "stunned", label: "STUNNED" },
    15,
  ]);
  expect(game.line(retry, "p2").heroes).toEqual([{ who: { id: "ann", name: "ANN" }, points: 2, tier: 0 }]);
});

test.each([
  ["guard", false],
  ["bob", true],
])("B5 paying for %s tells a player no more of their hit points than they knew", (ally, isKnown) => {
  const game = playing({ ann: "minor minor major major" });
  game.land(ally, 40);
  for (const effect of ["halveDamage", "wardDeath"]) {
    const previewFor = (user) => {
      const context = game.context(user);
      const offers = offersFor(context, context.world.creature("ann"), { ally });
      return knownPreview(
        context,
        offers.find(({ use }) => use.effect === effect),
      );
    };
    expect([!!previewFor("p1"), !!previewFor("gm")]).toEqual([isKnown, true]);
    const use = game.use("ann", effect, { ally });
    expect(["p1", "gm"].map((user) => game.line(use, user).amount)).toEqual([
      isKnown ? use.amount : undefined,
      use.amount,
    ]);
    game.undo(use);
  }
});

test("B7 hands are open, unless the setting hides the GM's, and with it the pouch", () => {
  const game = new Game();
  game.start("ann");
  const deal = game.start("ann");
  const shown = (user) => {
    const { moves, returned } = game.line(deal, user);
    return [moves.map(({ who }) => who.id), returned.length, seesPouch(game.context(user))];
  };
  const everything = [["ann", "gm"], 1, true];
  expect(shown("p2")).toEqual(everything);
  game.settings.hideGmHand = true;
  expect([shown("p2"), shown("gm")]).toEqual([[["ann"], 0, false], everything]);
});

test("a line says whether it was undone", () => {
  const game = playing({ ann: "miraculous" });
  const grant = game.use("ann", "grantMajor");
  const use = game.use("bob", "extraAction");
  const entries = [grant, use, game.undo(use), game.do({ type: "endSession" })];
  expect(entries.map((entry) => game.line(entry, "p1").undone)).toEqual([false, true, false, false]);
});

test("B7 with the GM's hand hidden, players are told of no trade, no edit of that hand and no undo of one", () => {
  const game = playing({});
  const edit = game.give("gm", "minor");
  const entries = [edit, game.undo(edit), { ...game.do({ type: "endSession" }), type: "swapMiraculous" }];
  const types = (user) => linesOf(game.context(user), entries).map(({ type }) => type);
  expect(types("p1")).toEqual(["adjust", "undo", "swapMiraculous"]);
  game.settings.hideGmHand = true;
  expect([types("p1"), types("gm")]).toEqual([[], ["adjust", "undo", "swapMiraculous"]]);
});

test("B5 players learn of an effect that the GM has readied only when it is paid for", () => {
  const game = playing({ gm: "minor moderate" });
  const told = () => linesOf(game.context("p1"), game.ledger.slice(2));
  const { id } = game.use("orc", "rollTwice");
  expect([knownArmed(game.context("p1")), knownArmed(game.context("gm")).length]).toEqual([[], 1]);
  expect(game.send({ type: "disarm", id }, "p1")).toBe(game.send({ type: "disarm", id: "none" }, "p1"));
  game.do({ type: "disarm", id });
  game.use("orc", "rollTwice");
  expect(told()).toEqual([]);
  game.use("orc", "step");
  game.use("orc", "rollTwice");
  game.rollArmed("orc", [5, 15]);
  expect(told().map(({ type, effect, disarmed }) => [type, effect, disarmed])).toEqual([
    ["use", "step", undefined],
    ["use", "rollTwice", undefined],
  ]);
});

test("B5 a player who names a hidden ally is answered as if it were not there", () => {
  const game = playing({ ann: "minor minor" });
  game.actors.guard.secret = true;
  expect(game.try("ann", "step", { ally: "guard" })).toBe(game.try("ann", "step", { ally: "nobody" }));
  expect(game.try("ann", "step", { ally: "guard" }, "gm")).toBe("ok");
});

test("B5 an entry of a type that nobody has declared public is a blank line to a player", () => {
  const game = playing({ ann: "minor" });
  const entry = { ...game.use("ann", "step"), type: "somethingNew" };
  const { id, time, session, user } = entry;
  expect(game.line(entry, "p1")).toEqual({ id, time, session, user, type: "secret", undone: false, private: true });
});

test("B5 a secret creature ascends and rests with no card in chat", () => {
  const game = playing({});
  Object.assign(game.actors.orc, { secret: true, hero: [] });
  const ascension = game.adjust("orc", { mythicTier: 1 });
  game.use("orc", "mythicPower");
  const entries = [ascension, game.do({ type: "rest", actor: "orc" })];
  expect(entries.flatMap(({ writes }) => writes.map(({ type }) => type))).toEqual(["hero", "hero"]);
  expect(linesOf(game.context("p1"), entries)).toEqual([]);
});

describe("B5 a roll whose total is shown but not its die", () => {
  function dieHidden(natural) {
    const game = playing({ ann: "minor minor", gm: "minor" });
    return { game, roll: game.roll("orc", natural, { against: ["ann"], dc: 15, dieHidden: true }) };
  }

  test("gives a player no odds, and its dice stay off their ledger line", () => {
    const { game, roll } = dieHidden(12);
    const chance = (user) => odds(game.offer("ann", "reroll", roll, user), game.context(user));
    expect([chance("p1"), chance("gm")]).toEqual([undefined, { better: 0.45, worse: 0.05 }]);
    const use = game.use("ann", "reroll", roll);
    expect([game.line(use, "p1").dice, game.line(use, "gm").dice.old]).toEqual([undefined, 12]);
  });
});

test("B3 a line names what its use disarmed", () => {
  const game = playing({ ann: "minor moderate" });
  game.use("ann", "rollTwice");
  expect(game.line(game.use("ann", "step"), "p1").disarmed).toEqual([
    { effect: "rollTwice", who: { id: "ann", name: "ANN" } },
  ]);
});
