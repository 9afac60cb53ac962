import { describe, expect, test } from "vitest";
import { newActor } from "../documents";
import { playing } from "../game";

const rich = () => playing({ ann: "moderate moderate moderate", gm: "moderate moderate moderate" });

describe("whose roll it is", () => {
  test("S15 a shard affects an own roll, or an opponent's that is against its user", () => {
    const game = rich();
    const own = game.use("ann", "reroll", game.roll("ann", 5));
    expect([own.against, own.claimed, own.ally]).toEqual([undefined, undefined, undefined]);
    const attack = game.use("ann", "reroll", game.roll("orc", 15, { against: ["bob", "ann"] }));
    expect([attack.against, attack.claimed]).toEqual([true, undefined]);
    expect(game.try("ann", "reroll", game.roll("orc", 15, { against: ["bob"] }))).toBe("not-yours");
  });

  test("S15 that includes an enemy's save against the user's effect", () => {
    const game = rich();
    expect(game.use("ann", "reroll", game.roll("orc", 15, { kind: "save", against: ["ann"] })).against).toBe(true);
  });

  test("S15 where no target is known, the player's word counts, and is recorded", () => {
    const game = rich();
    expect(game.use("ann", "reroll", game.roll("orc", 15))).toMatchObject({ against: true, claimed: true });
    const forBob = game.use("ann", "reroll", { ...game.roll(undefined, 15), ally: "bob" });
    expect(forBob).toMatchObject({ against: true, claimed: true, ally: { id: "bob" } });
  });

  test.each(["initiative", "death"])("S15 an opponent's %s roll is against nobody", (kind) => {
    const game = rich();
    expect(game.try("ann", "reroll", game.roll("orc", 15, { kind }))).toBe("not-yours");
  });

  test("S16 an enemy's roll against an ally needs that ally named, and a pair", () => {
    const game = rich();
    const roll = game.roll("orc", 15, { against: ["bob"] });
    expect(game.try("ann", "reroll", { ...roll, ally: "cat" })).toBe("not-yours");
    expect(game.use("ann", "reroll", { ...roll, ally: "bob" })).toMatchObject({ against: true, pay: { length: 2 } });
  });

  test("S16 one ally's roll is not changed for another, nor for the payer", () => {
    const game = rich();
    const roll = game.roll("bob", 5);
    expect(game.try("ann", "reroll", { ...roll, ally: "cat" })).toBe("not-yours");
    expect(game.try("ann", "reroll", { ...roll, ally: "ann" })).toBe("not-yours");
  });

  test("S16 only those on the payer's side are allies, and a neutral creature has none", () => {
    const game = rich();
    game.actors.hermit = newActor("hermit", "neutral");
    expect(game.try("ann", "step", { ally: "orc" })).toBe("invalid:ally");
    expect(game.try("ann", "step", { ally: "monk" })).toBe("invalid:ally");
    expect(game.try("monk", "step", { ally: "hermit" })).toBe("invalid:ally");
    expect(game.try("ann", "step", { ally: "nobody" })).toBe("invalid:actor");
    expect(game.try("ann", "step", { ally: "guard" })).toBe("ok");
    expect(game.try("monk", "reroll", game.roll("hermit", 15, { against: ["monk"] }))).toBe("ok");
  });

  test("a roll that the GM made as nobody belongs to whichever of the GM's creatures pays", () => {
    const game = rich();
    expect(game.use("orc", "reroll", game.roll(undefined, 5)).against).toBeUndefined();
    expect(game.use("orc", "reroll", { ...game.roll(undefined, 5), against: true }).against).toBe(true);
  });

  test("a player's unlinked token is its character", () => {
    const game = rich();
    game.actors.token = newActor("token", "party", { home: "ann", owners: ["p1"] });
    expect(game.use("token", "reroll", game.roll("ann", 5))).toMatchObject({ holder: "ann", pay: ["moderate"] });
    expect(game.use("token", "bonusAfter", game.roll("token", 5)).heroes).toMatchObject([{ who: { id: "ann" } }]);
    expect(game.hero("ann").available).toBe(1);
  });

  test("H6 H10 hero points are for an own roll only", () => {
    const game = rich();
    expect(game.try("ann", "burnReroll", game.roll("bob", 5))).toBe("not-yours");
    expect(game.try("ann", "bonusAfter", game.roll("orc", 5, { against: ["ann"] }))).toBe("not-yours");
    expect(game.try("ann", "bonusAfter", { ...game.roll("bob", 5), ally: "bob" })).toBe("invalid:ally");
    expect(game.try("ann", "burnReroll", game.roll("orc", 5, { against: ["ann"] }))).toBe("not-yours");
    expect(game.try("ann", "bonusBefore", { against: true })).toBe("not-yours");
  });

  test.each([
    ...["attack", "save", "unknown"].map((kind) => ["orc", kind, "ok"]),
    ["orc", "skill", "wrong-roll"],
    ["ann", "attack", "not-yours"],
    ["bob", "attack", "not-yours"],
  ])("H11 forcing %s to reroll a roll of the kind %s: %s", (roller, kind, answer) => {
    const game = rich();
    expect(game.try("ann", "burnEnemyReroll", game.roll(roller, 15, { kind, against: ["cat"] }))).toBe(answer);
  });

  test("H11 makes no claim about a target", () => {
    const game = rich();
    const use = game.use("ann", "burnEnemyReroll", game.roll("orc", 15));
    expect([use.against, use.claimed]).toEqual([true, undefined]);
  });
});

describe("which rolls can be reached", () => {
  test("refuses a message that is missing, gone or of the wrong sort", () => {
    const game = rich();
    expect(game.try("ann", "reroll")).toBe("invalid:message");
    expect(game.try("ann", "reroll", { message: "gone" })).toBe("invalid:message");
    expect(game.try("ann", "halveDamage", { message: "gone" })).toBe("invalid:message");
    expect(game.try("ann", "reroll", game.damage("orc"))).toBe("wrong-roll");
    expect(game.try("ann", "reroll", { ...game.roll("ann", 5), roll: 1 })).toBe("wrong-roll");
    expect(game.try("ann", "halveDamage", game.roll("orc", 5))).toBe("wrong-roll");
  });

  test("B5 a roll that the asker cannot see gets one answer, whatever it is", () => {
    const game = rich();
    const audience = ["gm", "p2"];
    const rolls = [1, 10, 20].map((natural) => game.roll("ann", natural, { audience }));
    rolls.push(game.roll("orc", null, { audience, kind: "initiative" }), game.damage("orc", { audience }));
    const answers = ["reroll", "stride", "halveDamage", "bonusAfter"].flatMap((effect) =>
      rolls.map((roll) => game.try("ann", effect, roll)),
    );
    answers.push(...rolls.map((roll) => game.try("ann", "reroll", { ...roll, roll: 1 })));
    expect(new Set(answers)).toEqual(new Set(["not-allowed"]));
  });

  test("B4 a roll or a hit is open for this turn and the next, and after that only to the GM", () => {
    const game = rich().fight("orc", "ann", "bob");
    const [roll, damage] = [game.roll("ann", 5), game.damage("orc")];
    game.land("ann", 6);
    const tries = (user) =>
      [["reroll", roll], ["halveDamage", damage], ["halveDamage"]].map(
        ([id, on]) => game.offer("ann", id, on, user).refusal,
      );
    game.next();
    expect(tries("p1")).toEqual([undefined, undefined, undefined]);
    game.next();
    expect(tries("p1")).toEqual(["closed", "closed", "closed"]);
    expect(tries("gm")).toEqual([undefined, undefined, undefined]);
    expect(game.try("ann", "reroll", roll)).toBe("closed");
  });

  test("B4 shards need a running session, and hero points do not", () => {
    const game = rich();
    game.do({ type: "endSession" });
    const roll = game.roll("ann", 5);
    expect([game.try("ann", "reroll", roll), game.try("ann", "bonusAfter", roll)]).toEqual(["no-session", "ok"]);
  });

  test.each([
    ["orc", "attack", ["ann"], "ok"],
    ["orc", "unknown", [], "ok"],
    ["orc", "save", ["ann"], "wrong-roll"],
    ["ann", "attack", [], "wrong-roll"],
    ["orc", "attack", ["bob"], "not-yours"],
  ])("S37 a Stride in answer to %s's %s against %j: %s", (roller, kind, against, answer) => {
    const game = rich();
    expect(game.try("ann", "stride", game.roll(roller, 19, { kind, against }))).toBe(answer);
  });

  test("other effects that need no roll ignore one", () => {
    const game = rich();
    expect(game.use("ann", "step", game.roll("bob", 5)).message).toBeUndefined();
  });
});
