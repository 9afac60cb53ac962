import { describe, expect, test } from "vitest";
import { firing, meets } from "../../../src/rules/use/armed";
import { playing } from "../game";

const table = () => playing({ ann: "minor moderate moderate", bob: "moderate moderate", gm: "moderate moderate" });
const armedOf = (game) => game.table.armed.map(({ who, effect }) => `${who.id} ${effect}`);
const upcoming = (roller, more) => ({ roller, against: [], kind: "attack", twice: 0, ...more });

describe("arming", () => {
  test("B3 reserves the price and pays nothing", () => {
    const game = table().fight("ann", "orc");
    const arm = game.use("ann", "rollTwice", { kind: "save", against: true, narration: "Ready" });
    expect(arm).toMatchObject({ type: "arm", effect: "rollTwice", against: true, mode: "save", writes: [] });
    expect(game.table.armed).toMatchObject([{ id: arm.id, user: "p1", holder: "ann", pay: ["moderate"] }]);
    expect([game.hand("ann"), game.locked("ann"), arm.disarmed]).toEqual(["minor moderate moderate", false, undefined]);
  });

  test("B3 a reserved shard does not pay for another of the GM's creatures, and reserves nothing of other hands", () => {
    const game = playing({ gm: "moderate", ann: "moderate" });
    game.use("orc", "rollTwice");
    expect([game.try("ogre", "step"), game.try("ann", "rollTwice")]).toEqual(["cannot-pay", "ok"]);
    expect(armedOf(game)).toEqual(["orc rollTwice", "ann rollTwice"]);
    expect(game.try("orc", "step")).toBe("ok");
  });

  test("B3 a locked holder cannot arm", () => {
    const game = table().fight("ann", "orc");
    game.use("ann", "step");
    expect(game.try("ann", "rollTwice")).toBe("locked");
  });

  test("B3 disarming is free, and is the owner's or the GM's to do", () => {
    const game = table();
    game.use("bob", "rollTwice");
    const { id } = game.use("ann", "rollTwice");
    expect(game.send({ type: "disarm", id }, "p2")).toBe("not-allowed");
    expect(game.do({ type: "disarm", id }, "p1")).toMatchObject({ effect: "rollTwice", who: { id: "ann" } });
    expect([armedOf(game), game.hand("ann")]).toEqual([["bob rollTwice"], "minor moderate moderate"]);
    expect(game.send({ type: "disarm", id })).toBe("invalid:entry");
  });

  test("B3 another use of the same currency disarms, and its undo arms again", () => {
    const game = table();
    for (const [who, effect] of [
      ["bob", "rollTwice"],
      ["ann", "bonusBefore"],
      ["ann", "rollTwice"],
    ])
      game.use(who, effect);
    const write = game.use("ann", "step");
    expect(armedOf(game)).toEqual(["bob rollTwice", "ann bonusBefore"]);
    game.undo(write);
    expect(armedOf(game)).toEqual(["bob rollTwice", "ann bonusBefore", "ann rollTwice"]);
  });

  test("B8 an undo does not arm over what has been armed since", () => {
    const game = table();
    game.use("ann", "rollTwice");
    const write = game.use("ann", "step");
    game.use("bob", "rollTwice");
    game.use("ann", "rollTwice", { kind: "save" });
    game.undo(write);
    expect(game.table.armed.map(({ kind }) => kind)).toEqual([undefined, "save"]);
  });

  test("S36 a granted effect leaves an armed one alone", () => {
    const game = table();
    game.give("cat", "miraculous");
    game.use("ann", "rollTwice");
    game.use("cat", "grantMajor");
    game.use("ann", "extraAction");
    expect(armedOf(game)).toEqual(["ann rollTwice"]);
  });

  test.each([{ type: "endSession" }, { type: "startSession", seats: [] }])("B3 $type disarms everyone", (command) => {
    const game = table();
    game.use("ann", "rollTwice");
    game.use("bob", "bonusBefore");
    game.do(command);
    expect(armedOf(game)).toEqual([]);
  });

  test("B3 a point armed between sessions stays armed when the next starts", () => {
    const game = table();
    game.do({ type: "endSession" });
    game.use("ann", "bonusBefore");
    game.start("ann");
    expect(armedOf(game)).toEqual(["ann bonusBefore"]);
  });

  test("B3 what can no longer be paid for is disarmed, the latest first", () => {
    const game = table();
    for (const who of ["orc", "ogre", "bob"]) game.use(who, "rollTwice");
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    for (const who of ["ann", "cat"]) game.use(who, "bonusBefore");
    game.give("gm", "moderate");
    game.adjust("ann", { heroPoints: 1 });
    expect(armedOf(game)).toEqual(["orc rollTwice", "bob rollTwice", "cat bonusBefore"]);
    delete game.actors.bob;
    game.give("ann", "");
    expect(armedOf(game)).toEqual(["orc rollTwice", "cat bonusBefore"]);
  });

  test("B8 what an emptied hand disarmed is armed again by the undo", () => {
    const game = playing({ gm: "moderate major" });
    game.use("ogre", "rollTwice");
    game.land("orc", 25);
    const ward = game.use("orc", "wardDeath");
    expect(armedOf(game)).toEqual([]);
    game.undo(ward);
    expect(armedOf(game)).toEqual(["ogre rollTwice"]);
  });

  test("H5 cannot be armed for a flat check, which takes no bonus", () => {
    expect(table().try("ann", "bonusBefore", { kind: "flat" })).toBe("wrong-roll");
  });
});

test.each([
  [{}, "ann", {}, "yes"],
  [{}, "bob", {}, undefined],
  [{}, undefined, {}, undefined],
  [{ ally: "bob" }, "bob", {}, "yes"],
  [{ ally: "bob" }, "ann", {}, undefined],
  [{}, "ann", { kind: "flat" }, undefined],
  [{}, "ann", { kind: "unknown" }, "yes"],
  [{}, "ann", { twice: 1 }, undefined],
  [{}, "ann", { twice: -1 }, "yes"],
  [{ kind: "flat" }, "ann", { kind: "flat" }, "yes"],
  [{ kind: "save" }, "ann", { kind: "attack" }, undefined],
  [{ kind: "save" }, "ann", { kind: "death" }, "yes"],
  [{ kind: "save" }, "ann", { kind: "unknown" }, "maybe"],
  [{ against: true }, "orc", { against: ["ann"] }, "yes"],
  [{ against: true }, "orc", { against: ["ann"], twice: -1 }, undefined],
  [{ against: true }, "orc", { against: ["bob"] }, undefined],
  [{ against: true }, "orc", {}, "maybe"],
  [{ against: true }, undefined, {}, "maybe"],
  [{ against: true }, "ann", {}, undefined],
  [{ against: true }, "bob", { against: ["ann"] }, undefined],
  [{ against: true }, "orc", { kind: "initiative" }, undefined],
  [{ against: true }, "orc", { kind: "death" }, undefined],
  [{ against: true, kind: "save" }, "orc", { kind: "unknown", against: ["ann"] }, "maybe"],
])("B3 Ann's rollTwice armed with %j, on %s's roll %j: %s", (options, roller, roll, answer) => {
  const game = table();
  game.use("ann", "rollTwice", options);
  expect(meets(game.context(), game.table.armed[0], upcoming(roller, roll))).toBe(answer);
});

describe.each([
  ["before the dice are thrown", true],
  ["once the roll is posted", false],
])("going in %s", (_, seam) => {
  test("S23 B3 an own d20 is rolled twice for the better, and is paid and locked then, on that roll only", () => {
    const game = table().fight("ann", "orc");
    const { id } = game.use("ann", "rollTwice", { narration: "Steady" });
    const { source, entries } = game.rollArmed("ann", [4, 16], {}, seam);
    expect(entries).toMatchObject([{ type: "use", armed: id, pay: ["moderate"], text: "Steady", ...source }]);
    expect(game.read(source)).toMatchObject({ natural: 16, twice: 1, total: 21 });
    expect([game.hand("ann"), game.locked("ann"), armedOf(game)]).toEqual(["minor moderate", true, []]);
    expect(game.send({ type: "fire", id, ...source })).toBe("no-effect");
    expect(game.send({ type: "fire", id, ...game.roll("ann", 5) })).toBe("invalid:entry");
  });

  test("S23 an opponent's d20 is rolled twice for the worse, even a hidden natural 20", () => {
    const game = table();
    game.use("ann", "rollTwice", { against: true, ally: "bob" });
    const { source, entries } = game.rollArmed("orc", [20, 4], { against: ["bob"], audience: ["p3"] }, seam);
    expect(entries).toMatchObject([{ against: true, ally: { id: "bob" }, audience: ["p3"] }]);
    expect([game.read(source).natural, game.hand("ann")]).toEqual([4, "minor"]);
  });

  test("H5 adds 4, on top of rolling twice, and B8 each comes off again", () => {
    const game = table();
    game.use("ann", "bonusBefore");
    game.use("ann", "rollTwice");
    const { source, entries } = game.rollArmed("ann", [4, 16], {}, seam);
    expect([game.read(source).total, entries[0].amount, game.hero("ann").available]).toEqual([25, 4, 1]);
    game.undo(entries[1]);
    expect(game.read(source)).toMatchObject({ total: 13, twice: 0 });
    game.undo(entries[0]);
    expect([game.read(source).total, game.hero("ann").available, armedOf(game)]).toEqual([9, 2, []]);
  });

  test("B3 rolling twice for the better and for the worse cancel out, and both are paid", () => {
    const game = table();
    game.use("ann", "rollTwice");
    game.use("orc", "rollTwice", { against: true });
    const { source } = game.rollArmed("ann", [4, 16], { against: ["orc"] }, seam);
    expect(game.read(source)).toMatchObject({ natural: 4, twice: 0 });
    expect([game.hand("ann"), game.hand("gm")]).toEqual(["minor moderate", "moderate"]);
  });

  test("B3 it cancels the system's own disadvantage, which an undo brings back", () => {
    const game = table();
    game.use("ann", "rollTwice");
    const { source, entries } = game.rollArmed("ann", [16, 4], { twice: -1 }, seam);
    expect(game.read(source).natural).toBe(16);
    game.undo(entries[0]);
    expect(game.read(source)).toMatchObject({ natural: 4, shift: 0 });
  });

  test("B3 it does not stack with itself, and the second stays armed", () => {
    const game = table();
    game.use("ann", "rollTwice");
    game.use("bob", "rollTwice", { ally: "ann" });
    game.rollArmed("ann", [4, 16], {}, seam);
    expect([armedOf(game), game.hand("bob")]).toEqual([["bob rollTwice"], "moderate moderate"]);
  });
});

describe("firing", () => {
  test("B3 takes only what is sure and can be paid now", () => {
    const game = table();
    const claim = (roll) => firing(game.context("p3"), game.table.armed, roll);
    game.use("ann", "rollTwice", { against: true });
    game.use("ann", "bonusBefore");
    expect(claim(upcoming("orc"))).toEqual({ armed: [], twice: 0, bonus: 0 });
    expect(claim(upcoming("orc", { against: ["ann"] }))).toMatchObject({ twice: -1, bonus: 0 });
    expect(claim(upcoming("ann", { twice: 1 }))).toMatchObject({ twice: 1, bonus: 4 });
    game.settings.shards = false;
    expect(claim(upcoming("orc", { against: ["ann"] })).armed).toEqual([]);
  });

  test("B3 takes nothing for, or from, a creature that is gone", () => {
    const game = table();
    game.use("ann", "rollTwice", { ally: "cat" });
    game.use("bob", "rollTwice", { ally: "wolf", against: true });
    delete game.actors.ann;
    delete game.actors.wolf;
    expect(firing(game.context(), game.table.armed, upcoming("cat")).armed).toEqual([]);
    expect(meets(game.context(), game.table.armed[1], upcoming(undefined))).toBeUndefined();
  });

  test("B3 the GM applies it to an opponent's roll that has no known target", () => {
    const game = table();
    game.use("bob", "rollTwice");
    const { id } = game.use("ann", "rollTwice", { against: true });
    const roll = { ...game.post([{ roller: "orc" }, { roller: "orc", natural: 18 }]), roll: 1 };
    game.dice = [3];
    expect(game.send({ type: "fire", id, ...roll }, "p1")).toBe("not-allowed");
    expect(game.do({ type: "fire", id, ...roll })).toMatchObject({ claimed: true, dice: { old: 18, kept: 3 } });
  });

  test("refuses a roll that is gone, is not the one armed for, or threw no die, and stays armed", () => {
    const game = table();
    const { id } = game.use("ann", "rollTwice");
    const fire = (roll) => game.send({ type: "fire", id, ...roll });
    expect(fire({ message: "gone" })).toBe("invalid:message");
    for (const roll of [game.roll("bob", 5), game.roll("ann", null), game.roll("ann", 5, { twice: 1 })]) {
      expect(fire(roll)).toBe("wrong-roll");
    }
    game.settings.shards = false;
    expect([fire(game.roll("ann", 5)), armedOf(game)]).toEqual(["invalid:entry", ["ann rollTwice"]]);
  });

  test("B3 a second roll that claimed the same effect has it taken off", () => {
    const game = table();
    const { id } = game.use("ann", "rollTwice");
    game.rollArmed("ann", [4, 16], {}, true);
    const second = game.roll("ann", 16, { first: 4, twice: 1, armed: [id], audience: ["p1"] });
    const strip = game.do({ type: "fire", id, ...second });
    expect(strip).toMatchObject({ type: "strip", effect: "rollTwice", armed: id, audience: ["p1"], ...second });
    expect([game.read(second).natural, game.hand("ann")]).toEqual([4, "minor moderate"]);
    expect(game.send({ type: "fire", id, ...second })).toBe("no-effect");
  });

  test("B3 a claim that does not fit its roll, or cannot be paid, is taken off and costs nothing", () => {
    const game = table();
    const { id } = game.use("ann", "bonusBefore");
    const totalOf = (roller, natural) => {
      const roll = game.roll(roller, natural, { modifier: 9, armed: [id] });
      game.do({ type: "fire", id, ...roll });
      return game.read(roll).total;
    };
    expect([totalOf("bob", 10), totalOf("ann", null)]).toEqual([15, 15]);
    game.settings.heroPoints = false;
    expect([totalOf("ann", 10), game.hero("ann").available]).toEqual([15, 2]);
  });

  test("a claim of something that was never armed is refused", () => {
    const game = table();
    for (const id of ["made-up", game.use("ann", "step").id]) {
      expect(game.send({ type: "fire", id, ...game.roll("ann", 5, { armed: [id] }) })).toBe("invalid:entry");
    }
  });
});
