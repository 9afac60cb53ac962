import { describe, expect, test } from "vitest";
import { EFFECTS } from "../../../src/rules/effects";
import { EFFECT_IDS } from "../../../src/rules/model/effect-ids";
import { TIERS } from "../../../src/rules/model/shards";
import { playing } from "../game";

const marked = (effect) => [() => ({}), (game, who) => game.lastingEffects(who).includes(`${effect} on`)];
const hurt = (amount, hp) => [(game, who) => void game.land(who, amount), (game, who) => game.hp(who) === hp];
const rolled = (isDone) => [(game, who) => game.roll(who, 6, { dc: 15 }), (game, _, source) => isDone(game, source)];
const rerolled = rolled((game, source) => game.read(source).natural === 17);
const raised = (total) => rolled((game, source) => game.read(source).total === total);

/** For each effect: its price, how to set the scene for a beneficiary, and whether it has then happened to them. */
const SHARDS = {
  reroll: ["minor", ...rerolled],
  step: ["minor", ...marked("step")],
  halveDamage: ["minor", ...hurt(9, 16)],
  rollTwice: ["moderate", ...raised(22)],
  stride: ["moderate", ...marked("stride")],
  negateDamage: ["moderate", ...hurt(9, 20)],
  rerollBest: ["major", ...rerolled],
  extraAction: ["major", ...marked("extraAction")],
  wardDeath: ["major", ...hurt(25, 3)],
  shiftResult: ["miraculous", ...rolled((game, source) => game.outcome(source) === 2)],
  extraTurn: ["miraculous", ...marked("extraTurn")],
  grantMajor: ["miraculous", ...marked("grantMajor")],
};

const POINTS = {
  bonusBefore: ["1 of 2", ...raised(15)],
  bonusAfter: ["1 of 2", ...raised(13)],
  recoverHp: ["1 of 2", ...hurt(16, 18)],
  retrySave: [
    "1 of 2",
    (game) => void (game.actors.ann.conditions = { stunned: { dc: 15 } }),
    (game) => game.ledger.at(-1).writes.some(({ type }) => type === "save"),
  ],
  cheatDeath: ["0 of 0", (game) => void game.land("ann", 50), (game) => game.life("ann") === "stable"],
  burnReroll: ["1 of 1", ...rerolled],
  burnEnemyReroll: ["1 of 1", (game) => game.roll("orc", 6), rerolled[1]],
};

const ANNOUNCED = ["step", "stride", "extraAction", "extraTurn", "grantMajor"];

/** Plays one effect through in an encounter, and returns what an undo must restore. */
function play(game, payer, who, effect, options = {}) {
  const [, setScene, isDone] = SHARDS[effect] ?? POINTS[effect];
  game.fight("ann", "bob", "orc", "ogre").dice = [17];
  const source = setScene(game, who);
  const before = game.state();
  expect(isDone(game, who, source)).toBe(false);
  const isArmed = EFFECTS[effect].on === "next" && !options.byHand;
  let use = game.use(payer, effect, { ...(!isArmed && source), ...(payer !== who && { ally: who }), ...options });
  if (isArmed) use = game.do({ type: "fire", id: use.id, ...source });
  return { use, before, done: isDone(game, who, source) };
}

test("the scenes here cover every shard effect", () => {
  expect(Object.keys(SHARDS)).toEqual(EFFECT_IDS.filter((id) => EFFECTS[id].currency === "shard"));
});

describe.each(Object.entries(SHARDS))("%s", (effect, [tier]) => {
  const higher = TIERS.slice(TIERS.indexOf(tier) + 1);
  const cases = [
    ["for oneself", "ann", "ann", [tier]],
    ["for an ally, with a pair", "ann", "bob", [tier, tier]],
    ...higher.map((dearer) => [`paid with a ${dearer} shard`, "ann", "ann", [dearer]]),
    ...higher.slice(0, 1).map((dearer) => ["for an ally, with a mixed pair", "ann", "bob", [tier, dearer]]),
    // The GM keeps no Miraculous shard.
    ...(higher.length
      ? [
          ["for the GM's creature", "orc", "orc", [tier]],
          ["for its ally", "orc", "ogre", [tier, tier]],
        ]
      : []),
  ];

  test.each(cases)("works %s, and B8 is undone", (_, payer, who, pay) => {
    const holder = payer === "orc" ? "gm" : payer;
    const game = playing({ [holder]: pay.join(" ") });
    const { use, before, done } = play(game, payer, who, effect);
    expect(use).toMatchObject({ type: "use", effect, holder, pay, who: { id: payer } });
    expect([done, game.hand(holder)]).toEqual([true, ""]);
    expect(game.locked(payer)).toBe(effect !== "extraTurn" || who !== payer);
    game.undo(use);
    expect(game.state()).toEqual(before);
  });

  test("is refused one shard short, or one tier", () => {
    const lower = TIERS.slice(0, TIERS.indexOf(tier)).join(" ");
    expect(playing({ ann: lower }).try("ann", effect, { byHand: true })).toBe("cannot-pay");
    expect(playing({ ann: `${lower} ${tier}` }).try("ann", effect, { byHand: true, ally: "bob" })).toBe("cannot-pay");
  });

  test("B6 by hand is paid, locked and announced, and left to the table", () => {
    const game = playing({ ann: `${tier} ${tier}` });
    const { use, before, done } = play(game, "ann", "bob", effect, { byHand: true });
    expect([done, game.hand("ann"), game.locked("ann")]).toEqual([ANNOUNCED.includes(effect), "", true]);
    expect([use.byHand, use.message, use.writes.at(-1)]).toEqual([true, undefined, { type: "card", doc: "" }]);
    game.undo(use);
    expect(game.state()).toEqual(before);
  });
});

describe.each(Object.entries(POINTS))("%s", (effect, [left]) => {
  const IMMEDIATE = ["bonusBefore", "bonusAfter", "burnEnemyReroll"];

  test.each([
    ["works", false],
    ["B6 by hand is left to the table", true],
  ])("%s, and B8 is undone", (_, byHand) => {
    const game = playing();
    const { use, before, done } = play(game, "ann", "ann", effect, { byHand });
    const { available, owned } = game.hero("ann");
    expect([done, `${available} of ${owned}`]).toEqual([!byHand, left]);
    expect([game.locked("ann", "hero"), game.locked("ann")]).toEqual([IMMEDIATE.includes(effect), false]);
    // The price comes first, so that a vetoed write to the actor stops the effect.
    expect(use.writes[0].type).toBe("hero");
    game.undo(use);
    expect(game.state()).toEqual(before);
  });
});
