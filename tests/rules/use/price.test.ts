import { describe, expect, test } from "vitest";
import { payments } from "../../../src/rules/model/shards";
import { Game, playing, shards } from "../game";

describe("paying with shards", () => {
  test("S16 two shards give the effect to an ally, and only the payer is locked", () => {
    const game = playing({ ann: "minor minor minor", bob: "minor" }).fight("ann", "bob", "orc");
    const use = game.use("ann", "reroll", game.roll("bob", 5));
    expect(use).toMatchObject({ who: { id: "ann" }, ally: { id: "bob" }, holder: "ann", pay: ["minor", "minor"] });
    expect([game.hand("ann"), game.hand("bob")]).toEqual(["minor", "minor"]);
    expect([game.locked("ann"), game.locked("bob")]).toEqual([true, false]);
  });

  test("S16 a player's own companion is an ally", () => {
    const game = playing({ ann: "minor minor" });
    expect(game.try("wolf", "reroll", game.roll("wolf", 5))).toBe("cannot-pay");
    expect(game.use("ann", "reroll", game.roll("wolf", 5)).pay).toEqual(["minor", "minor"]);
  });

  test("one shard does not pay for another player's roll, and neither does their hand", () => {
    const game = playing({ ann: "minor minor", bob: "minor" });
    const roll = game.roll("bob", 5);
    expect(game.try("ann", "reroll", { ...roll, pay: ["minor"] })).toBe("cannot-pay");
    expect(game.try("bob", "reroll", roll, "p1")).toBe("not-allowed");
  });

  test("S17 payments are listed cheapest first", () => {
    const hand = shards("minor moderate moderate major miraculous");
    expect(payments(hand, "moderate", 1).map(String)).toEqual(["moderate", "major", "miraculous"]);
    expect(payments(hand, "minor", 2).map(String)).toEqual([
      ...["minor,moderate", "moderate,moderate", "minor,major", "moderate,major"],
      ...["minor,miraculous", "moderate,miraculous", "major,miraculous"],
    ]);
  });

  test("S17 the cheapest payment is offered, and a dearer one can be chosen in any order", () => {
    const game = playing({ ann: "minor moderate major" });
    expect(game.offer("ann", "stride")).toMatchObject({ pay: ["moderate"], ways: [["moderate"], ["major"]] });
    expect(game.use("ann", "step", { ally: "bob", pay: ["major", "minor"] }).pay).toEqual(["minor", "major"]);
    expect(game.hand("ann")).toBe("moderate");
  });

  test.each([[["minor"]], [["major"]], [["moderate", "moderate"]], [[]]])(
    "S17 %j does not buy a Stride here",
    (pay) => {
      expect(playing({ ann: "minor moderate moderate" }).try("ann", "stride", { pay })).toBe("cannot-pay");
    },
  );

  test("an offer that cannot be paid still shows its price", () => {
    const game = playing({ ann: "minor" });
    expect(game.offer("ann", "stride")).toMatchObject({ refusal: "cannot-pay", pay: ["moderate"], ways: [] });
    expect(game.offer("ann", "stride", { ally: "bob" }).pay).toEqual(["moderate", "moderate"]);
    expect(new Game().offer("ann", "stride")).toMatchObject({ refusal: "no-session", pay: ["moderate"], ways: [] });
  });

  test("S14 the GM's hand pays for the GM's creatures, each at its own price and with its own lock", () => {
    const game = playing({ gm: "minor minor minor minor minor" }).fight("orc", "ogre", "guard", "ann");
    expect(game.use("orc", "step")).toMatchObject({ holder: "gm", pay: ["minor"] });
    expect([game.try("orc", "step"), game.locked("ogre")]).toEqual(["locked", false]);
    expect(game.use("ogre", "step", { ally: "orc" }).pay).toEqual(["minor", "minor"]);
    expect(game.try("guard", "step", {}, "p1")).toBe("not-allowed");
  });

  test("S14 the GM's hand never pays for a player's creature", () => {
    const game = playing({ gm: "minor minor" });
    expect(game.try("guard", "step", { ally: "ann" })).toBe("not-allowed");
    expect(game.try("guard", "reroll", game.roll("wolf", 5))).toBe("not-allowed");
    expect(game.try("ann", "step", {}, "gm")).toBe("cannot-pay");
  });

  test("S14 a seated character with no owner pays from its own hand, on the party's side", () => {
    const game = playing({ gm: "minor" });
    game.do({ type: "dealIn", actor: "orc" });
    game.give("orc", "minor minor");
    expect(game.use("orc", "step", { ally: "ann" }).holder).toBe("orc");
  });

  test("hero points take no shards as payment", () => {
    const game = playing({ ann: "minor" });
    const roll = game.roll("ann", 5);
    expect(game.try("ann", "bonusAfter", { ...roll, pay: ["minor"] })).toBe("cannot-pay");
    expect(game.try("ann", "bonusAfter", { ...roll, pay: [] })).toBe("ok");
  });
});

describe("predestination", () => {
  test.each([1, 20])("S18 a natural %i cannot be rerolled by either side", (natural) => {
    const game = playing({ ann: "minor major", gm: "minor" });
    const roll = game.roll("ann", natural, { against: ["orc"] });
    const tries = [
      game.try("ann", "reroll", roll),
      game.try("ann", "rerollBest", roll),
      game.try("orc", "reroll", roll),
    ];
    expect(tries).toEqual(["predestined", "predestined", "predestined"]);
  });

  test.each([2, 19])("S18 a natural %i can", (natural) => {
    const game = playing({ ann: "minor" });
    expect(game.use("ann", "reroll", game.roll("ann", natural)).unchecked).toBeUndefined();
  });

  test("S18 a payment made only of Miraculous shards ignores it, and is the one offered", () => {
    const game = playing({ ann: "minor major miraculous" });
    const roll = game.roll("ann", 1);
    expect(game.offer("ann", "reroll", roll)).toMatchObject({ pay: ["miraculous"], ways: [["miraculous"]] });
    expect(game.offer("ann", "reroll", { ...roll, pay: ["major"] })).toMatchObject({
      refusal: "predestined",
      pay: ["major"],
    });
    expect(game.try("ann", "reroll", game.roll("bob", 1))).toBe("predestined");
    expect(game.use("ann", "reroll", roll).pay).toEqual(["miraculous"]);
  });

  test("S18 a granted effect ignores it", () => {
    const game = playing({ ann: "miraculous" });
    game.use("ann", "grantMajor");
    expect(game.use("bob", "rerollBest", game.roll("bob", 1)).pay).toEqual([]);
  });

  test("S18 damage is bound by its attack and by that victim's own save, before and after it lands", () => {
    const game = playing({ ann: "moderate", bob: "moderate", cat: "moderate" });
    const critical = game.damage("orc", { attack: game.roll("orc", 20).message });
    expect(game.try("ann", "halveDamage", critical)).toBe("predestined");
    const saves = { ann: game.roll("ann", 1).message, bob: game.roll("bob", 8).message };
    const fireball = game.damage("orc", { attack: game.roll("orc", 8).message, saves });
    game.land("ann", 10, fireball);
    expect(game.try("ann", "negateDamage")).toBe("predestined");
    expect(game.use("bob", "negateDamage", fireball).unchecked).toBeUndefined();
  });

  test("S18 on a card with several attacks, each damage roll is bound by its own", () => {
    const game = playing({ ann: "minor" });
    const card = game.post(
      [],
      [8, 20].map((natural) => ({ attack: game.roll("orc", natural).message })),
    );
    expect([1, 0].map((roll) => game.try("ann", "halveDamage", { ...card, roll }))).toEqual(["predestined", "ok"]);
  });

  const HIDDEN = { "whose die the system hides": { dieHidden: true }, "that only the GM sees": { audience: ["gm"] } };

  test.each(Object.entries(HIDDEN))("S18 a natural 20 on a roll %s binds its damage", (_, hiding) => {
    const game = playing({ ann: "moderate miraculous" });
    const damageOf = (natural) => game.damage("orc", { attack: game.roll("orc", natural, hiding).message });
    const looks = (source) => {
      const { pay, ways, refusal } = game.offer("ann", "negateDamage", source);
      return { pay, ways, refusal };
    };
    const [nineteen, twenty] = [damageOf(19), damageOf(20)];
    expect(looks(twenty)).toEqual(looks(nineteen));
    expect([game.try("ann", "negateDamage", twenty), game.hand("ann")]).toEqual(["predestined", "moderate miraculous"]);
    expect(game.try("ann", "negateDamage", { ...twenty, pay: ["miraculous"] })).toBe("ok");
    expect(game.try("ann", "negateDamage", nineteen)).toBe("ok");
  });

  test.each([1, 20])("S18 a hidden natural %i is offered like any other die, and the click is refused", (face) => {
    const game = playing({ ann: "minor" }).fight("orc", "ann");
    const roll = game.roll("orc", face, { against: ["ann"], dieHidden: true });
    expect(game.offer("ann", "reroll", roll).refusal).toBeUndefined();
    expect([game.try("ann", "reroll", roll), game.hand("ann"), game.locked("ann")]).toEqual([
      "predestined",
      "minor",
      false,
    ]);
  });

  test("S18 where no die is known, the use goes through", () => {
    const game = playing({ ann: "minor" });
    expect(game.try("ann", "halveDamage", game.damage("orc"))).toBe("ok");
  });

  test("S18 B5 a GM who acts for a player is shown only what one of its players can see, and bound by all", () => {
    const game = playing({ ann: "minor", gm: "minor" });
    game.actors.ann.owners = ["p1", "p2"];
    const answers = (id, audience) => {
      const roll = game.roll(id, 1, { audience });
      return [game.offer(id, "reroll", roll, "gm").refusal, game.try(id, "reroll", roll, "gm")];
    };
    expect(answers("ann", ["gm", "p2"])).toEqual(["predestined", "predestined"]);
    expect(answers("orc", ["gm"])).toEqual(["predestined", "predestined"]);
    expect(answers("ann", ["gm"])).toEqual([undefined, "predestined"]);
  });

  test("S18 B5 a player is not shown what only another owner can see", () => {
    const game = playing({ ann: "minor" });
    game.actors.ann.owners = ["p1", "p2"];
    const damage = game.damage("orc", { attack: game.roll("orc", 20, { audience: ["gm", "p2"] }).message });
    const shown = ["p1", "p2"].map((user) => game.offer("ann", "halveDamage", damage, user).refusal);
    expect(shown).toEqual([undefined, "predestined"]);
  });

  test("H13 it does not bind hero points", () => {
    const game = playing();
    expect(game.try("ann", "burnReroll", game.roll("ann", 1))).toBe("ok");
    expect(
      game.use("ann", "burnEnemyReroll", game.roll("orc", 20, { audience: ["gm"] }), "gm").unchecked,
    ).toBeUndefined();
  });
});

describe("outside an encounter", () => {
  test("S13 each holder has one use a roll", () => {
    const game = playing({ ann: "major miraculous miraculous miraculous", bob: "miraculous miraculous" });
    const card = game.post([{ roller: "ann" }, { roller: "ann" }]);
    const use = game.use("ann", "rerollBest", card);
    expect(game.try("ann", "shiftResult", card)).toBe("locked");
    expect(game.try("ann", "shiftResult", { ...card, roll: 1 })).toBe("ok");
    game.undo(use);
    expect(game.try("ann", "shiftResult", card)).toBe("ok");
    expect(game.try("bob", "shiftResult", card)).toBe("ok");
  });

  test("S13 a damage roll is a roll too, apart from the attack on its card", () => {
    const game = playing({ ann: "minor minor minor minor minor" });
    const card = game.post([{ roller: "orc", against: ["ann"] }], [{ roller: "orc" }]);
    game.use("ann", "reroll", card);
    game.use("ann", "halveDamage", card);
    expect(game.try("ann", "halveDamage", { ...card, ally: "bob" })).toBe("locked");
  });

  test("S13 uses with no roll are not limited", () => {
    const game = playing({ ann: "minor minor" });
    expect([game.try("ann", "step"), game.try("ann", "step")]).toEqual(["ok", "ok"]);
  });

  test("H4 one immediate action a roll, apart from the shard's and from free actions", () => {
    const game = playing({ ann: "miraculous" });
    game.level("ann", 4);
    const roll = game.roll("ann", 5);
    const tries = ["burnReroll", "shiftResult", "bonusAfter", "bonusAfter"].map((id) => game.try("ann", id, roll));
    expect(tries).toEqual(["ok", "ok", "ok", "locked"]);
  });

  test("S36 a granted effect does not count as the one use", () => {
    const game = playing({ ann: "miraculous miraculous" });
    game.use("ann", "grantMajor");
    const roll = game.roll("ann", 5);
    expect([game.try("ann", "rerollBest", roll), game.try("ann", "shiftResult", roll)]).toEqual(["ok", "ok"]);
  });
});
