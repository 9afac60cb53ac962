import { describe, expect, test } from "vitest";
import { playing } from "../game";

const table = () => playing({ ann: "minor moderate moderate", bob: "minor" });
const kinds = (choices) =>
  choices.map(({ kind, from, to }) => [kind, from, to].filter((part) => part !== undefined).join(" "));

describe("S33 a reduction that is paid early changes only its own roll", () => {
  test("a negated roll that the GM skips does not take a later loss", () => {
    const game = table();
    game.use("ann", "negateDamage", game.damage("orc"));
    game.land("ann", 12);
    expect(game.hp("ann")).toBe(8);
  });

  test.each(["before", "after"])("an unrelated 2 that lands %s the click stays", (when) => {
    const game = table();
    const roll = game.damage("orc");
    if (when === "before") game.land("ann", 2);
    game.use("ann", "negateDamage", roll);
    if (when === "after") game.land("ann", 2);
    game.land("ann", 9, roll);
    expect([game.hp("ann"), game.choices(roll)]).toEqual([18, []]);
  });

  test("the amount that the card asks for stays as typed, and is not reduced or refunded again", () => {
    const game = table();
    const roll = game.damage("orc", { total: 8 });
    game.use("ann", "halveDamage", roll);
    game.land("ann", 4);
    expect([game.hp("ann"), kinds(game.choices(roll)), game.try("ann", "negateDamage")]).toEqual([
      16,
      ["untie 4 4"],
      "already-reduced",
    ]);
    expect([game.delete(roll), game.hand("ann")]).toEqual([["no-effect"], "moderate moderate"]);
  });

  test("the full amount stays as typed too, until its owner or the GM gives the difference back", () => {
    const game = table();
    const roll = game.damage("orc", { total: 8 });
    const use = game.use("ann", "halveDamage", roll);
    game.land("ann", 8);
    expect([game.hp("ann"), kinds(game.choices(roll, "p1")), game.choices(roll, "p2")]).toEqual([
      12,
      ["reduced 8 4"],
      [],
    ]);
    const [{ id: choice }] = game.choices(roll);
    expect(game.send({ type: "settleDamage", ...roll, choice }, "p2")).toBe("invalid:damage");
    const click = game.settle(roll, "reduced", "p1");
    expect([game.hp("ann"), game.send({ type: "settleDamage", ...roll, choice })]).toEqual([16, "invalid:damage"]);
    game.undo(click);
    expect([game.hp("ann"), game.hand("ann")]).toEqual([12, "moderate moderate"]);
    game.settle(roll, "reduced");
    game.undo(use);
    expect([game.hp("ann"), game.hand("ann")]).toEqual([12, "minor moderate moderate"]);
  });

  test("only the GM can say that a loss of another amount was the roll", () => {
    const game = table();
    const roll = game.damage("orc");
    game.land("ann", 7);
    game.use("ann", "halveDamage", roll);
    expect([game.hp("ann"), game.choices(roll, "p1"), kinds(game.choices(roll))]).toEqual([
      13,
      [],
      ["reduced 7 3", "deal 0 4"],
    ]);
  });

  test.each(["before", "after"])("paid %s it lands, it still holds when that is undone and applied again", (when) => {
    const game = table();
    const roll = game.damage("orc");
    if (when === "before") game.use("ann", "halveDamage", roll);
    const doubled = game.land("ann", 18, { ...roll, times: 2 });
    if (when === "after") game.use("ann", "halveDamage");
    expect(game.hp("ann")).toBe(11);
    game.revert(doubled);
    game.land("ann", 9, roll);
    expect(game.hp("ann")).toBe(16);
  });

  test("the first of twelve hits from one card can be negated", () => {
    const game = table();
    const card = game.post([], Array(12).fill({ total: 1 }));
    for (let roll = 0; roll < 12; roll++) game.land("ann", 1, { ...card, roll });
    game.use("ann", "negateDamage", card);
    expect(game.hp("ann")).toBe(9);
  });

  test("a roll whose hit has been forgotten takes no payment, and a forgotten reduction is not undone", () => {
    const game = table();
    Object.assign(game.actors.ann, { max: 200, hp: { value: 200, temp: 0, buffer: 0 } });
    const [first, second] = [game.damage("orc"), game.damage("orc")];
    const use = game.use("ann", "halveDamage", first);
    for (const roll of [first, second]) game.land("ann", 9, roll);
    for (let i = 0; i < 85; i++) game.land("ann", 1);
    expect(game.try("ann", "negateDamage", second)).toBe("no-hit");
    expect([game.send({ type: "undo", id: use.id }), game.hp("ann")]).toEqual(["not-undoable", 200 - 13 - 85]);
  });

  test("it follows its part into a merged card, and leaves the other part whole", () => {
    const game = table();
    const [claw, bite] = [
      { id: "claw", total: 9 },
      { id: "bite", total: 6 },
    ];
    const roll = game.damage("orc", { parts: [claw] });
    game.use("ann", "halveDamage", roll);
    const merged = game.damage("orc", { total: 15, parts: [claw, bite] });
    expect(game.delete(roll)).toEqual(["no-effect"]);
    game.land("ann", 15, merged);
    expect(game.hp("ann")).toBe(20 - 4 - 6);
  });
});

describe("S33 a loss that stopped at 0", () => {
  function atSixteen() {
    const game = table();
    game.actors.ann.hp.value = 16;
    return game;
  }

  test("counts as the hit points that it took, where nothing tells more", () => {
    const game = atSixteen();
    game.type("ann", 22);
    game.use("ann", "halveDamage");
    expect(game.hp("ann")).toBe(8);
  });

  test("has the amount of its roll", () => {
    const game = atSixteen();
    game.damage("orc", { total: 22 });
    game.type("ann", 22);
    game.use("ann", "halveDamage");
    expect(game.hp("ann")).toBe(5);
  });

  test("has that of a secret roll only once the GM has said so", () => {
    const game = atSixteen();
    const roll = game.damage("orc", { total: 22, against: ["ann"], audience: ["gm"] });
    game.type("ann", 22);
    expect(game.offer("ann", "halveDamage").hit.amount).toBe(16);
    game.settle(roll, "tie");
    game.use("ann", "halveDamage");
    expect(game.hp("ann")).toBe(5);
  });

  test.each([
    ["halveDamage", ["reduced 16 8", "deal 0 5"]],
    ["negateDamage", ["reduced 16 0", "done 0 0"]],
  ])("under a smaller roll, after %s, counts as what it took too", (effect, choices) => {
    const game = atSixteen();
    const roll = game.damage("orc", { total: 10 });
    game.use("ann", effect, roll);
    game.type("ann", 20);
    expect(kinds(game.choices(roll))).toEqual(choices);
  });
});

test.each([
  [20, ["reduced 20 0", "done 0 0"]],
  [21, ["done 0 0"]],
  [44, ["done 0 0"]],
])("B9 a typed %i is offered under a roll of 10 only if twice the roll covers it", (amount, choices) => {
  const game = table();
  Object.assign(game.actors.ann, { max: 50, hp: { value: 50, temp: 0, buffer: 0 } });
  const roll = game.damage("orc", { total: 10 });
  game.use("ann", "negateDamage", roll);
  game.type("ann", amount);
  expect(kinds(game.choices(roll))).toEqual(choices);
});

test("B9 a typed loss of any size is offered where a weakness may have added to the roll", () => {
  const game = table();
  game.actors.ann.defenses = null;
  const roll = game.damage("orc", { total: 4 });
  game.use("ann", "negateDamage", roll);
  game.type("ann", 9);
  expect(kinds(game.choices(roll))).toEqual(["reduced 9 0", "done 0 0"]);
});

describe("S33 a roll that is deleted", () => {
  test("before it lands returns the price and the lock", () => {
    const game = table().fight("orc", "ann");
    const roll = game.damage("orc");
    game.use("ann", "halveDamage", roll);
    expect(game.delete(roll)).toMatchObject([{ type: "undo", mode: "rollDeleted" }]);
    expect([game.hand("ann"), game.locked("ann"), game.table.pendingReductions]).toEqual([
      "minor moderate moderate",
      false,
      [],
    ]);
  });

  test("leaves a later use and its lock alone", () => {
    const game = table().fight("orc", "ann");
    const roll = game.damage("orc");
    game.use("ann", "halveDamage", roll);
    game.next();
    game.use("ann", "stride");
    game.delete(roll);
    expect([game.hand("ann"), game.locked("ann")]).toEqual(["minor moderate", true]);
  });

  test.each([
    ["has landed", (game, roll) => game.land("ann", 9, roll), "minor moderate"],
    ["was marked as done", (game, roll) => game.settle(roll, "done"), "minor moderate"],
    ["was taken back by the system", (game, roll) => game.revert(game.land("ann", 9, roll)), "minor moderate moderate"],
  ])("after it %s leaves the hand that is due", (_, act, hand) => {
    const game = table();
    const roll = game.damage("orc", { canBeTied: false });
    game.use("ann", "negateDamage", roll);
    act(game, roll);
    game.delete(roll);
    expect([game.hand("ann"), game.hp("ann")]).toEqual([hand, 20]);
  });
});

describe("B8 undo plays the later hits again", () => {
  test.each(["before", "after"])("paid %s the hit", (when) => {
    const game = table();
    game.actors.ann.hp.temp = 4;
    const roll = game.damage("orc", { total: 10 });
    if (when === "after") game.land("ann", 10, roll);
    const use = game.use("ann", "negateDamage", roll);
    if (when === "before") game.land("ann", 10, roll);
    game.land("ann", 6);
    game.undo(use);
    expect(game.actors.ann.hp).toEqual({ value: 8, temp: 0, buffer: 0 });
  });

  test.each([
    ["whom a later hit would have felled goes down", 12, (game) => game.land("ann", 10), [0, 1]],
    ["who has been healed since stays up", 24, (game) => game.heal("ann", 5), [5, 0]],
  ])("someone %s", (_, amount, meanwhile, [hp, dying]) => {
    const game = table();
    game.land("ann", amount);
    const use = game.use("ann", "halveDamage");
    meanwhile(game);
    game.undo(use);
    expect([game.hp("ann"), game.actors.ann.state.dying]).toEqual([hp, dying]);
  });
});

describe("S18 a typed loss after a predestined roll", () => {
  test("is refused from the hand as on the card, but a later one is not", () => {
    const game = table();
    const roll = game.damage("orc", { total: 7, against: ["ann"], attack: game.roll("orc", 20).message });
    game.land("ann", 5);
    expect([game.try("ann", "halveDamage", roll), game.try("ann", "halveDamage")]).toEqual([
      "predestined",
      "predestined",
    ]);
    game.land("ann", 2);
    expect(game.try("ann", "halveDamage")).toBe("ok");
  });

  test("is not, once the roll has landed by itself", () => {
    const game = table();
    const roll = game.damage("orc", { total: 7, against: ["ann"], attack: game.roll("orc", 20).message });
    const { id: hit } = game.land("ann", 5);
    game.land("ann", 7, roll);
    expect(game.try("ann", "halveDamage", { hit })).toBe("ok");
  });
});

describe("B1 damage follows its attack", () => {
  /** The orc attacks Ann with this die, against an AC of 15 unless it is unknown, and rolls 9 damage. */
  function attacked(natural: number, more = {}, d20: object = { dc: 15 }) {
    const game = table();
    const attack = game.roll("orc", natural, { against: ["ann"], modifier: 8, ...d20 });
    const roll = game.damage("orc", { against: ["ann"], attack: attack.message, ...more });
    const reroll = (face: number) => ((game.dice = [face]), game.use("ann", "reroll", attack));
    return { game, attack, roll, reroll };
  }

  test("a miss gives it back and strikes it out, and undo brings it all back", () => {
    const { game, roll, reroll } = attacked(12);
    game.land("ann", 9, roll);
    const use = reroll(3);
    expect([game.hp("ann"), game.try("ann", "halveDamage", roll), game.try("ann", "halveDamage")]).toEqual([
      20,
      "no-effect",
      "no-effect",
    ]);
    game.undo(use);
    expect([game.hp("ann"), game.try("ann", "halveDamage", roll), game.hp("ann")]).toEqual([11, "ok", 16]);
  });

  test("damage that is applied after the miss costs nothing, until the reroll is undone", () => {
    const { game, roll, reroll } = attacked(12);
    const use = reroll(3);
    game.land("ann", 9, roll);
    expect(game.hp("ann")).toBe(20);
    game.undo(use);
    expect(game.hp("ann")).toBe(11);
  });

  test("whoever it felled gets up, and falls again on undo", () => {
    const { game, roll, reroll } = attacked(12, { total: 25 });
    game.land("ann", 25, roll);
    const use = reroll(3);
    expect([game.hp("ann"), game.life("ann")]).toEqual([20, "up"]);
    game.undo(use);
    expect([game.hp("ann"), game.actors.ann.state.dying]).toEqual([0, 1]);
  });

  test("a hit that stays a hit changes nothing, and splash outlasts a plain miss", () => {
    for (const [face, more] of [
      [13, {}],
      [3, { splash: true }],
    ] as const) {
      const { game, roll, reroll } = attacked(12, more);
      game.land("ann", 9, roll);
      reroll(face);
      expect([game.hp("ann"), game.choices(roll)]).toEqual([11, []]);
    }
  });

  test("B9 a loss that was typed before the miss is given back at once", () => {
    const { game, reroll } = attacked(12);
    game.type("ann", 9);
    const use = reroll(3);
    expect(game.hp("ann")).toBe(20);
    game.undo(use);
    expect(game.hp("ann")).toBe(11);
  });

  test("B9 a loss that is typed after the miss is given back only by a click", () => {
    const { game, roll, reroll } = attacked(12);
    const use = reroll(3);
    game.type("ann", 9);
    expect([game.hp("ann"), kinds(game.choices(roll)), game.choices(roll, "p1")]).toEqual([
      11,
      ["missed 9 0", "untie 9 9"],
      [],
    ]);
    game.settle(roll, "missed");
    expect([game.hp("ann"), kinds(game.choices(roll))]).toEqual([20, ["untie 0 9"]]);
    game.undo(use);
    expect(game.hp("ann")).toBe(11);
  });

  test("with no known AC the GM says whether it misses, and can take that back", () => {
    const { game, roll, reroll } = attacked(12, {}, {});
    game.land("ann", 9, roll);
    reroll(3);
    expect([game.hp("ann"), kinds(game.choices(roll))]).toEqual([11, ["missed 9 0"]]);
    const click = game.settle(roll, "missed");
    expect(game.hp("ann")).toBe(20);
    game.undo(click);
    expect([game.hp("ann"), kinds(game.choices(roll))]).toEqual([11, ["missed 9 0"]]);
  });

  test.each([
    ["becomes critical, past a resistance of 2", 12, 18, {}, 7, 16],
    ["becomes critical, past a resistance by half", 12, 18, { total: 8, defensesMultiply: true }, 4, 8],
    ["is no longer critical", 18, 12, { total: 18, critical: true }, 18, 9],
    [
      "is no longer critical, by the system's own count",
      18,
      12,
      { total: 11, critical: true, otherTotal: { fixed: 7 } },
      11,
      7,
    ],
  ])("one click corrects an attack that %s", (_, natural, face, more, from, to) => {
    const { game, roll, reroll } = attacked(natural, more);
    game.land("ann", from, roll);
    const use = reroll(face);
    expect([game.hp("ann"), kinds(game.choices(roll))]).toEqual([20 - from, [`corrected ${from} ${to}`]]);
    game.settle(roll, "corrected");
    expect([game.hp("ann"), game.choices(roll)]).toEqual([20 - to, []]);
    game.undo(use);
    expect(game.hp("ann")).toBe(20 - from);
  });

  test.each([
    [12, 18, false],
    [18, 12, true],
  ])("no click corrects a %i that becomes a %i, where a critical hit has other dice", (natural, face, critical) => {
    const { game, roll, reroll } = attacked(natural, { critical, otherTotal: null });
    game.land("ann", 9, roll);
    expect(reroll(face).followUps).toHaveLength(1);
    expect([game.hp("ann"), game.choices(roll)]).toEqual([11, []]);
  });

  test("a critical hit's dice are thrown by the click, and what the GM has doubled needs none", () => {
    const { game, roll, reroll } = attacked(12, { otherTotal: { fixed: 9, dice: [8] } });
    reroll(18);
    game.revert(game.land("ann", 18, { ...roll, times: 2 }));
    const hit = game.land("ann", 9, roll);
    expect(game.choices(roll)).toMatchObject([{ hit: { id: hit.id }, to: undefined }]);
    game.dice = [5];
    game.settle(roll, "corrected");
    expect(game.hp("ann")).toBe(6);
  });

  test("damage that was rolled for a bought hit goes when that is undone", () => {
    const game = table();
    const attack = game.roll("ann", 3, { against: ["orc"], dc: 15 });
    game.dice = [12];
    const use = game.use("ann", "reroll", attack);
    game.land("orc", 9, game.damage("ann", { attack: attack.message }));
    game.undo(use);
    expect(game.hp("orc")).toBe(20);
  });

  test.each([
    [{ dc: 15 }, "corrected 14 7"],
    [{}, "corrected 14 7"],
  ])("a save that is rerolled (%j) halves in one click, for that victim alone", (dc, choice) => {
    const game = table();
    const save = game.roll("ann", 5, { kind: "save", ...dc });
    const roll = game.damage("orc", { total: 14, saves: { ann: save.message } });
    for (const victim of ["ann", "bob"]) game.land(victim, 14, roll);
    game.dice = [12];
    game.use("ann", "reroll", save);
    expect(kinds(game.choices(roll))).toEqual([choice]);
    game.settle(roll, "corrected");
    expect([game.hp("ann"), game.hp("bob"), game.choices(roll)]).toEqual([13, 6, []]);
  });
});
