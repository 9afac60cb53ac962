// Effects that meet on one creature's hit points, under each system's own step. Ann has 20, and Constitution 14.
import { describe, expect, test } from "vitest";
import { previewUndo } from "../../../src/rules/decide";
import { SYSTEMS } from "../bodies";
import { playing } from "../game";

const HAND = "minor minor moderate moderate major";
const kinds = (choices) => choices.map(({ kind, to }) => `${kind} ${to}`);

function tableIn(system, hp = 20) {
  const game = playing({ ann: HAND, bob: "minor minor moderate moderate", gm: "minor" }).playAs("ann", system);
  game.adjust("ann", { heroPoints: 3 });
  game.actors.ann.hp.value = hp;
  /** The orc attacks Ann, against a defense of 15, and rolls damage. */
  const strike = (total, natural = 12, more = {}) => {
    const attack = game.roll("orc", natural, { against: ["ann"], dc: 15, ...more });
    return { attack, damage: game.damage("orc", { total, against: ["ann"], attack: attack.message }) };
  };
  return {
    ...{ game, strike },
    takes(total) {
      const rolls = strike(total);
      game.hit("ann", total, rolls.damage);
      return rolls;
    },
    reroll: (actor, roll, face) => ((game.dice = [face]), game.use(actor, "reroll", roll)),
    body: () => [game.hp("ann"), game.life("ann")],
    /** Hit points, where they may stop at 0. */
    left: (hp) => (system === "pf1" ? hp : Math.max(0, hp)),
  };
}

describe.each(SYSTEMS)("in %s", (system) => {
  test.each(["wardDeath", "cheatDeath"])(
    "S32 %s closes the hit and its attack, even to the GM, until it is undone",
    (effect) => {
      const { game, takes, reroll, body } = tableIn(system, 8);
      const { attack, damage } = takes(effect === "wardDeath" ? 10 : 50);
      const rescue = game.use("ann", effect);
      const saved = body();
      const tries = [
        game.try("bob", "reroll", { ...attack, ally: "ann" }),
        game.try("bob", "reroll", { ...attack, ally: "ann" }, "gm"),
        game.try("bob", "negateDamage", { ...damage, ally: "ann" }),
      ];
      expect([tries, body(), game.hand("bob")]).toEqual([
        ["closed", "closed", "closed"],
        saved,
        "minor minor moderate moderate",
      ]);
      game.undo(rescue);
      reroll("ann", attack, 2);
      expect(body()).toEqual([8, "up"]);
    },
  );

  test.each(["miss", "Stride"])("B8 B9 a loss typed despite a %s stays when a later Stride is undone", (first) => {
    const { game, strike, reroll } = tableIn(system);
    const { attack } = strike(8);
    const strideAway = (payer) => {
      const stride = game.use(payer, "stride", { ...attack, ally: "ann" });
      game.do({ type: "outOfRange", id: stride.id });
      return stride;
    };
    if (first === "miss") reroll("orc", attack, 2);
    else strideAway("bob");
    const stride = strideAway("ann");
    game.type("ann", 8);
    game.undo(stride);
    expect(game.hp("ann")).toBe(12);
  });

  test("B8 a Recover goes with the miss that had kept her up, even if the attack has hit again since", () => {
    const { game, takes, reroll, body, left } = tableIn(system, 3);
    const { attack } = takes(8);
    game.dice = [2];
    const miss = game.use("ann", "rerollBest", attack);
    game.use("ann", "recoverHp");
    reroll("orc", attack, 12);
    game.undo(miss);
    expect([body(), game.hero("ann").available]).toEqual([[left(-5), "dying"], 3]);
  });

  test("B8 B1 an attack whose reroll is undone misses again, though a Stride hid that at the time", () => {
    const { game, reroll } = tableIn(system);
    const attack = game.roll("orc", 4, { against: ["ann"], dc: 15 });
    const stride = game.use("ann", "stride", attack);
    game.do({ type: "outOfRange", id: stride.id });
    const hit = reroll("orc", attack, 12);
    const damage = game.damage("orc", { total: 8, against: ["ann"], attack: attack.message });
    game.undo(hit);
    game.hit("ann", 8, damage);
    game.undo(stride);
    expect(game.hp("ann")).toBe(20);
  });

  test("S33 a hit keeps its reduction when the session ends, whatever is then done about its roll", () => {
    const { game, takes, body } = tableIn(system);
    const { damage } = takes(6);
    game.use("ann", "negateDamage", damage);
    game.start("ann", "bob");
    game.undo(game.use("bob", "negateDamage", damage, "gm"));
    expect(body()).toEqual([20, "up"]);
  });

  test("B8 damage is dealt again when the reroll that made it miss is undone, after one that changed nothing", () => {
    const { game, takes, reroll, body } = tableIn(system);
    const { attack } = takes(8);
    game.dice = [3];
    const miss = game.use("ann", "rerollBest", attack);
    game.undo(reroll("orc", attack, 4));
    expect(body()).toEqual([20, "up"]);
    game.undo(miss);
    expect(body()).toEqual([12, "up"]);
  });

  test("B8 undoing a foe's reroll takes along the damage that it dealt, and the rescue from that", () => {
    const { game, reroll, body } = tableIn(system, 8);
    const attack = game.roll("orc", 3, { against: ["ann"], dc: 15 });
    const bought = reroll("orc", attack, 12);
    game.hit("ann", 9, game.damage("orc", { attack: attack.message, against: ["ann"] }));
    const ward = game.use("ann", "wardDeath");
    expect(previewUndo(game.context(), bought.id)).toMatchObject({
      later: [ward],
      hits: [{ leaves: { hp: 8, life: "up" } }],
    });
    game.undo(bought);
    expect([body(), game.hand("ann")]).toEqual([[8, "up"], HAND]);
  });

  /** The orc misses Ann with its damage already rolled, as on one card, and then rerolls into a hit. */
  function rerolledWithDamage(more = {}, landsFirst = false) {
    const table = tableIn(system, 12);
    const { attack, damage } = table.strike(9, 3, more);
    if (landsFirst) table.game.hit("ann", 9, damage);
    const bought = table.reroll("orc", attack, 12);
    if (!landsFirst) table.game.hit("ann", 9, damage);
    table.game.undo(bought);
    return { ...table, damage };
  }

  test("B8 undoing a foe's reroll gives back damage that was rolled before it and landed after it", () => {
    expect(rerolledWithDamage().body()).toEqual([12, "up"]);
  });

  test("B8 with no known AC, the GM can then mark that damage as a miss", () => {
    const { game, damage, body } = rerolledWithDamage({ dc: undefined });
    game.settle(damage, "missed");
    expect(body()).toEqual([12, "up"]);
  });

  test.each([15, undefined])("B8 damage that had landed before the reroll stays, against an AC of %s", (dc) => {
    const { game, damage, body } = rerolledWithDamage({ dc }, true);
    expect([body(), game.choices(damage)]).toEqual([[3, "up"], []]);
  });

  test.each([0, 5])("S33 a hit that is given back stops at a maximum lowered since, with %i hit points", (lost) => {
    const { game, takes } = tableIn(system);
    const { damage } = takes(8);
    game.actors.ann.max = 15;
    game.actors.ann.hp.value -= lost;
    const negate = game.use("ann", "negateDamage", damage);
    expect(game.hp("ann")).toBe(15);
    game.undo(negate);
    expect(game.hp("ann")).toBe(12 - lost);
  });

  test("S33 hit points that fell along with the maximum are where the next hit starts", () => {
    const { game, takes } = tableIn(system);
    takes(2);
    game.actors.ann.max = 15;
    game.actors.ann.hp.value = 13;
    const { damage } = takes(4);
    expect(game.creature("ann").hits.map(({ amount }) => amount)).toEqual([2, 4]);
    game.use("ann", "negateDamage", damage);
    expect(game.hp("ann")).toBe(13);
  });

  test("B8 a maximum that falls at full hit points takes them along only in pf1", () => {
    const { game, takes } = tableIn(system);
    const negate = game.use("ann", "negateDamage", takes(8).damage);
    game.actors.ann.max = game.actors.ann.hp.value = 15;
    game.undo(negate);
    expect(game.hp("ann")).toBe(system === "pf1" ? 7 : 12);
  });

  test.each([2, 6])("S33 a hit of %i on someone above their maximum is given back whole", (amount) => {
    const { game, takes } = tableIn(system);
    game.actors.ann.max = 15;
    game.use("ann", "negateDamage", takes(amount).damage);
    expect(game.hp("ann")).toBe(20);
  });

  test("B8 undoing a Recover that a miss has made needless takes nothing", () => {
    const { game, takes, reroll } = tableIn(system);
    const { attack } = takes(15);
    const recover = game.use("ann", "recoverHp");
    reroll("ann", attack, 2);
    game.undo(recover);
    expect(game.hp("ann")).toBe(20);
  });

  test("B8 undoing the first of two Recovers lets all of the second count", () => {
    const { game, takes } = tableIn(system);
    takes(19);
    const [first] = [game.use("ann", "recoverHp"), game.use("ann", "recoverHp")];
    game.undo(first);
    expect(game.hp("ann")).toBe(15);
  });

  test("B8 undoing the Negate of a killing blow takes along what she did since", () => {
    const { game, takes, body, left } = tableIn(system);
    takes(10);
    const negate = game.use("ann", "negateDamage", takes(45).damage);
    const later = [game.use("ann", "recoverHp"), game.use("ann", "step")];
    expect(previewUndo(game.context(), negate.id).later).toEqual(later);
    game.undo(negate);
    expect([body(), game.hero("ann").available]).toEqual([[left(-35), system === "generic" ? "dying" : "dead"], 3]);
  });

  test.each(["before", "after"])("S37 out of range %s the damage lands is a miss, until that is undone", (when) => {
    const { game, strike } = tableIn(system);
    const { attack, damage } = strike(9);
    const { id } = game.use("ann", "stride", attack);
    if (when === "after") game.hit("ann", 9, damage);
    const ruling = game.do({ type: "outOfRange", id });
    if (when === "before") game.hit("ann", 9, damage);
    expect(game.hp("ann")).toBe(20);
    game.undo(ruling);
    expect(game.hp("ann")).toBe(11);
  });

  test("B9 a skipped roll claims no later blow", () => {
    const { game, strike } = tableIn(system, 5);
    const skipped = strike(11).damage;
    game.use("ann", "negateDamage", skipped);
    strike(7);
    game.type("ann", 7);
    game.use("ann", "halveDamage");
    expect([game.hp("ann"), game.choices(skipped, "p1"), kinds(game.choices(skipped))]).toEqual([2, [], ["done 0"]]);
  });

  test.each(["typed", "dealt"])(
    "S33 a Halve that is %s as the card asks is undone in full, and outlasts a rescue",
    (how) => {
      const play = () => {
        const table = tableIn(system);
        const { damage } = table.strike(10);
        const halve = table.game.use("ann", "halveDamage", damage);
        if (how === "typed") table.game.type("ann", 5);
        else table.game.settle(damage, "deal");
        return { ...table, damage, halve };
      };
      const undone = play();
      expect(undone.game.hp("ann")).toBe(15);
      undone.game.undo(undone.halve);
      expect(undone.game.hp("ann")).toBe(10);

      const { game, takes, damage } = play();
      takes(16);
      game.use("ann", "wardDeath");
      expect([game.choices(damage).filter(({ kind }) => kind !== "untie"), game.delete(damage)]).toEqual([
        [],
        ["no-effect"],
      ]);
    },
  );

  test("H14 ordinary healing ends the statuses that Cheat Death has set", () => {
    const { game, takes, body } = tableIn(system);
    game.actors.ann.careless = true;
    takes(45);
    game.use("ann", "cheatDeath");
    expect(game.actors.ann.state.unconscious).toBe(1);
    game.heal("ann", system === "pf1" ? 10 : 9);
    expect([body(), game.actors.ann.state.unconscious, game.actors.ann.state.stable ?? 0]).toEqual([[9, "up"], 0, 0]);
  });

  test.each(["negateDamage", "halveDamage", "wardDeath", "cheatDeath"])(
    "B8 at a table that marks nothing, undoing %s leaves no mark",
    (effect) => {
      const { game, takes } = tableIn(system);
      game.actors.ann.careless = true;
      takes(45);
      const before = game.state();
      game.undo(game.use("ann", effect));
      expect(game.state()).toEqual(before);
    },
  );

  test("each offer says where it would leave her", () => {
    const { game, takes, strike, left } = tableIn(system, 4);
    const leaves = (effect, options) => game.offer("ann", effect, options).leaves;
    expect(leaves("halveDamage", strike(6).damage)).toEqual({ hp: 1, life: "up" });
    takes(10);
    expect(["halveDamage", "negateDamage", "wardDeath"].map((effect) => leaves(effect))).toEqual([
      { hp: left(-1), life: "dying" },
      { hp: 4, life: "up" },
      { hp: 3, life: "up" },
    ]);
  });
});

describe("each system's own life and death", () => {
  test("dnd5e: H14 Cheat Death closes the death saves before it", () => {
    const { game, takes } = tableIn("dnd5e");
    takes(20);
    const third = [5, 5, 5].map((face) => game.deathSave("ann", face)).at(-1);
    const cheat = game.use("ann", "cheatDeath");
    expect(game.try("ann", "reroll", third)).toBe("closed");
    game.undo(cheat);
    expect(game.actors.ann.state).toMatchObject({ dead: 1, success: 0, failure: 3 });
  });

  test("dnd5e: S33 damage is no longer massive once an earlier hit is negated", () => {
    const { game, takes, body } = tableIn("dnd5e");
    const [{ damage }] = [takes(15), takes(25)];
    expect(body()).toEqual([0, "dead"]);
    game.use("ann", "negateDamage", damage);
    expect([body(), game.actors.ann.state]).toMatchObject([[0, "dying"], { dead: 0, failure: 0 }]);
  });

  test("dnd5e: a death save says that hits which the table has not counted do not count", () => {
    const { game, takes } = tableIn("dnd5e");
    game.actors.ann.careless = true;
    [45, 1, 1].forEach(takes);
    expect(game.life("ann")).toBe("dead");
    game.deathSave("ann", 5);
    expect(game.life("ann")).toBe("dying");
  });

  test("pf2e: S33 negating one of several hits on the dying leaves the right count", () => {
    const { game, takes } = tableIn("pf2e");
    const [, { damage }] = [20, 2, 2, 2].map(takes);
    expect(game.life("ann")).toBe("dead");
    game.use("ann", "negateDamage", damage);
    expect(game.actors.ann.state).toMatchObject({ dead: 0, dying: 3 });
  });

  test("pf2e: S33 what the table adds to a hit's count goes with that hit", () => {
    const { game, takes } = tableIn("pf2e");
    [20, 2].forEach(takes);
    game.actors.ann.state.dying = 3;
    game.use("ann", "negateDamage");
    expect(game.actors.ann.state.dying).toBe(1);
  });

  test("pf1: H9 a death by Constitution damage cannot be cheated, nor warded off", () => {
    const { game, takes } = tableIn("pf1");
    takes(23);
    game.actors.ann.stats = { con: 14, conLost: 1 };
    expect([game.life("ann"), game.try("ann", "cheatDeath"), game.try("ann", "wardDeath")]).toEqual([
      "dead",
      "not-hp-damage",
      "not-hp-damage",
    ]);
  });

  test.each([
    [34, "stable"],
    [43, "stable"],
    [44, "dead"],
  ])("pf1: M7 a mythic character with Constitution 12 who takes %i is %s", (amount, life) => {
    const { game, takes } = tableIn("pf1");
    game.actors.ann.stats = { con: 12, mythic: 1 };
    takes(amount);
    expect([game.life("ann"), game.offer("ann", "cheatDeath").refusal]).toEqual([
      life,
      life === "dead" ? undefined : "not-dying",
    ]);
  });

  test.each([20, 18])("pf1: H7 at %i hit points, Recover cures 14 of 15 nonlethal damage", (hp) => {
    const { game } = tableIn("pf1", hp);
    game.actors.ann.hp.buffer = 5;
    game.use("ann", "recoverHp");
    expect(game.actors.ann.hp).toEqual({ value: 20, temp: 0, buffer: 19 });
  });
});

describe("saves, areas and rulings", () => {
  function fireball(natural, more = {}) {
    const { game } = tableIn("pf2e");
    const save = game.roll("ann", natural, { kind: "save", dc: 15, ...more });
    return { game, damage: game.damage("orc", { total: 12, saves: { ann: save.message } }) };
  }

  test("B9 the card asks for what is left after the save, and knows that amount when it is typed", () => {
    const { game, damage } = fireball(12);
    const halve = game.use("ann", "halveDamage", damage);
    expect(kinds(game.choices(damage))).toEqual(["deal 3"]);
    game.type("ann", 3);
    expect(kinds(game.choices(damage))).toEqual(["untie 3"]);
    game.undo(halve);
    expect(game.hp("ann")).toBe(14);
  });

  test("with no known DC, the GM can deal it either way", () => {
    const { game, damage } = fireball(12, { dc: undefined });
    game.use("ann", "halveDamage", damage);
    expect(kinds(game.choices(damage))).toEqual(["deal 6", "deal 3"]);
  });

  test("S37 a Stride out of an area spares only whoever took it", () => {
    const { game, damage } = fireball(5);
    for (const victim of ["ann", "bob"]) game.hit(victim, 12, damage);
    game.do({ type: "outOfRange", id: game.use("ann", "stride", damage).id });
    expect([game.hp("ann"), game.hp("bob")]).toEqual([20, 8]);
  });

  test("S18 nobody strides out of a natural 20, and a hidden one is found out by the click", () => {
    const { game, strike } = tableIn("pf2e");
    const { attack } = strike(9, 20, { dieHidden: true });
    expect([game.offer("ann", "stride", attack).refusal, game.try("ann", "stride", attack)]).toEqual([
      undefined,
      "predestined",
    ]);
    expect(game.try("ann", "stride", strike(9, 20).attack)).toBe("predestined");
  });

  test("S37 a Stride that named no roll has the GM asked about the damage of whoever it interrupted", () => {
    const { game, takes } = tableIn("pf2e");
    game.fight("orc", "ann");
    const { damage } = takes(9);
    game.do({ type: "outOfRange", id: game.use("ann", "stride").id });
    expect([game.hp("ann"), kinds(game.choices(damage))]).toEqual([11, ["missed 0"]]);
    game.settle(damage, "missed");
    expect(game.hp("ann")).toBe(20);
  });

  test("B1 damage that is rolled for an attack which has become a miss is struck out, unless the GM says otherwise", () => {
    const { game, reroll } = tableIn("pf2e");
    const attack = game.roll("orc", 12, { against: ["ann"], dc: 15 });
    reroll("ann", attack, 2);
    const damage = game.damage("orc", { attack: attack.message, against: ["ann"] });
    game.hit("ann", 9, damage);
    expect(game.hp("ann")).toBe(20);
    game.settle(damage, "hits");
    expect(game.hp("ann")).toBe(11);
  });

  test("B1 such damage has one button for a hit, though its attack changes again to an unknown outcome", () => {
    const { game, reroll } = tableIn("pf2e");
    const attack = game.roll("ann", 12, { against: ["orc"], dc: 15 });
    reroll("ann", attack, 2);
    const damage = game.damage("ann", { attack: attack.message, against: ["orc"] });
    game.documents.messages[attack.message].d20s[0].dc = undefined;
    game.use("ann", "bonusAfter", attack);
    expect(game.choices(damage)).toMatchObject([{ kind: "hits" }]);
  });

  test("B9 a wrong tie is changed by a click on either card", () => {
    const { game, strike } = tableIn("generic");
    const [right, wrong] = [strike(8).damage, strike(8).damage];
    game.use("ann", "halveDamage", right);
    game.type("ann", 8);
    expect([kinds(game.choices(wrong)), kinds(game.choices(right))]).toEqual([["untie 8"], ["tie 4", "deal 4"]]);
    const tie = game.settle(right, "tie");
    expect([game.hp("ann"), kinds(game.choices(wrong))]).toEqual([16, []]);
    game.undo(tie);
    expect([game.hp("ann"), kinds(game.choices(wrong))]).toEqual([12, ["untie 8"]]);
  });

  test("S32 a correction that reaches past a rescue names it, and waits until it is undone", () => {
    const { game, strike } = tableIn("generic", 4);
    const { damage } = strike(6);
    game.use("ann", "halveDamage", damage);
    game.type("ann", 6);
    const ward = game.use("ann", "wardDeath");
    const [{ id: choice, rescue }] = game.choices(damage);
    expect([rescue, game.send({ type: "settleDamage", ...damage, choice })]).toEqual([ward.id, "closed"]);
    game.undo(ward);
    game.settle(damage, "reduced");
    expect(game.hp("ann")).toBe(1);
  });

  test.each(SYSTEMS)("H13 in %s nobody rests to afford Cheat Death, but they may once it has saved them", (system) => {
    const { game, takes } = tableIn(system);
    const rest = () => game.send({ type: "rest", actor: "ann" }, "p1");
    game.adjust("ann", { mythicTier: 1 });
    game.use("ann", "mythicPower");
    takes(50);
    expect(rest()).toBe("cannot-act");
    game.use("ann", "cheatDeath");
    expect(rest()).toMatchObject({ type: "rest" });
  });
});
