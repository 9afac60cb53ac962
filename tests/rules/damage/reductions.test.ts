import { describe, expect, test } from "vitest";
import { AWAKE } from "../documents";
import { playing } from "../game";

/** Ann, with shards to spare and these hit points out of 20. */
function victim(value = 20, more = {}, pools = {}) {
  const game = playing({ ann: "moderate ".repeat(8), gm: "moderate" });
  Object.assign(game.actors.ann, { hp: { value, temp: 0, buffer: 0, ...pools }, ...more });
  return game;
}
const body = (game, id = "ann") => [game.hp(id), game.life(id)];

describe("after a hit has landed", () => {
  test("S22 half the damage is taken, rounded down", () => {
    const game = victim();
    const source = game.damage("orc");
    game.land("ann", 9, source);
    expect(game.use("ann", "halveDamage")).toMatchObject({ amount: 9, ...source, index: 0 });
    expect(game.hp("ann")).toBe(16);
  });

  test("S25 no damage is taken, in any pool", () => {
    const game = victim(20, {}, { temp: 2, buffer: 3 });
    game.land("ann", 9);
    game.use("ann", "negateDamage");
    expect(game.actors.ann.hp).toEqual({ value: 20, temp: 2, buffer: 3 });
  });

  test("S33 half of 30 still fells someone with 10", () => {
    const game = victim(10, { max: 40 });
    game.land("ann", 30);
    game.use("ann", "halveDamage");
    expect([game.hp("ann"), game.actors.ann.state]).toEqual([0, { ...AWAKE, dying: 1 }]);
  });

  test("S33 temporary hit points go first", () => {
    const game = victim(20, {}, { temp: 5 });
    game.land("ann", 12);
    game.use("ann", "halveDamage");
    expect(game.actors.ann.hp).toEqual({ value: 19, temp: 0, buffer: 0 });
  });

  test("S33 other victims take it in full, and each can reduce their own hit once", () => {
    const game = victim().fight("orc", "ogre", "ann");
    const source = game.damage("bob");
    for (const id of ["ann", "orc", "ogre"]) game.land(id, 10, source);
    game.use("orc", "negateDamage", source);
    game.use("ann", "halveDamage", source);
    expect(["ann", "orc", "ogre"].map(game.hp)).toEqual([15, 20, 10]);
    expect([game.locked("orc"), game.locked("ogre")]).toEqual([true, false]);
    expect(game.try("ann", "negateDamage", source)).toBe("already-reduced");
  });

  test("S33 the hit meant is the one named, the one from that roll or card, or else the latest", () => {
    const game = victim();
    const card = game.post([], [{}, {}]);
    const [first, second, , other, last] = [card, { ...card, roll: 1 }, game.damage("orc"), undefined, undefined].map(
      (source) => game.land("ann", 2, source),
    );
    const aimed = (options) => game.offer("ann", "halveDamage", options).hit?.id;
    expect(
      [card, { ...card, roll: 1 }, { hit: other.id }, game.damage("orc", { hit: first.id }), {}].map(aimed),
    ).toEqual([first, second, other, first, last].map(({ id }) => id));
    expect(game.use("ann", "halveDamage", { hit: second.id }).index).toBe(1);
  });

  test("refuses where there is no hit, or no hit points", () => {
    const game = victim();
    expect(game.try("ann", "halveDamage")).toBe("no-hit");
    expect(game.try("ann", "halveDamage", game.damage("orc", { hit: game.land("bob", 4).id }))).toBe("no-hit");
    const hit = game.land("ann", 4);
    game.revert(hit);
    expect([game.try("ann", "halveDamage"), game.try("ann", "halveDamage", { hit: hit.id })]).toEqual([
      "no-hit",
      "no-hit",
    ]);
    game.actors.ann.hp = null;
    expect(game.try("ann", "halveDamage", game.damage("orc"))).toBe("no-hp");
  });

  test("S33 a later hit that passes the buffer by eats nothing of a refund to it", () => {
    const game = victim(20, {}, { buffer: 6, temp: 2 });
    const hit = game.land("ann", 8).id;
    game.hit("ann", 5, undefined, { drains: ["temp", "value"] });
    game.use("ann", "negateDamage", { hit });
    expect(game.actors.ann.hp).toEqual({ value: 17, temp: 0, buffer: 6 });
  });

  test("S33 healing in between is not given twice", () => {
    const game = victim();
    const hit = game.land("ann", 10).id;
    game.heal("ann", 7);
    game.land("ann", 8);
    const use = game.use("ann", "negateDamage", { hit });
    expect(game.hp("ann")).toBe(20 - 8);
    game.undo(use);
    game.heal("ann", 10);
    expect(game.offer("ann", "negateDamage", { hit }).leaves.hp - game.hp("ann")).toBe(1);
  });

  test("S33 a refund that later hits ate comes back when those are reduced", () => {
    const game = victim(10, { max: 40 });
    const hits = [6, 1, 8].map((amount) => game.land("ann", amount).id);
    const left = [0, 2, 1].map((i) => (game.use("ann", "negateDamage", { hit: hits[i] }), game.hp("ann")));
    expect(left).toEqual([1, 9, 10]);
  });

  test("S33 a refund is not given again when a later hit is taken back", () => {
    const game = victim();
    const [first, second] = [game.land("ann", 10), game.land("ann", 2)];
    game.use("ann", "halveDamage", { hit: first.id });
    game.revert(second);
    game.land("ann", 8);
    game.use("ann", "halveDamage");
    expect(game.hp("ann")).toBe(20 - 5 - 4);
  });

  test("S33 a hit that was taken back eats nothing of a refund", () => {
    const game = victim(10, { max: 40 });
    const [first, second] = [game.land("ann", 6), game.land("ann", 12)];
    game.use("ann", "negateDamage", { hit: second.id });
    game.revert(second);
    game.use("ann", "negateDamage", { hit: first.id });
    expect(game.hp("ann")).toBe(10);
  });

  test("B8 once the system has taken a hit back, the undo returns the shard and the lock and deals nothing", () => {
    const game = victim().fight("orc", "ann");
    const [earlier, hit] = [game.land("ann", 2), game.land("ann", 10)];
    const use = game.use("ann", "halveDamage");
    game.revert(hit);
    game.undo(use);
    expect([game.hp("ann"), game.locked("ann")]).toEqual([18, false]);
    game.undo(game.use("ann", "halveDamage", { hit: earlier.id }));
    expect(game.hp("ann")).toBe(18);
  });
});

describe("being down", () => {
  test.each([
    [10, 19, true, [1, "up"]],
    [10, 20, true, [0, "dying"]],
    [10, 21, false, [0, "up"]],
    [10, 22, false, [-1, "dying"]],
    [10, 30, true, [0, "dying"]],
    [10, 59, true, [0, "dying"]],
    [10, 60, true, [0, "dead"]],
  ])("S33 with %i HP, half of %i (floor at 0: %s) leaves %j", (hp, amount, floor, left) => {
    const game = victim(hp, { floor });
    game.land("ann", amount);
    game.use("ann", "halveDamage");
    expect([body(game), game.actors.ann.state.dying]).toEqual([left, Number(left[1] === "dying")]);
  });

  test("S33 a foe at 0 HP stays dead", () => {
    const game = victim().playAs("orc", "pf2e");
    game.actors.orc.stats = { npc: 1 };
    game.land("orc", 50);
    game.use("orc", "halveDamage");
    expect(body(game, "orc")).toEqual([0, "dead"]);
  });

  test.each([
    ["negateDamage", 1],
    ["halveDamage", 2],
  ])("S33 %s on a hit while dying leaves dying %i", (effect, dying) => {
    const game = victim(5);
    game.land("ann", 8);
    game.land("ann", 4);
    game.use("ann", effect);
    expect([game.hp("ann"), game.actors.ann.state.dying]).toEqual([0, dying]);
  });

  test("S33 negating an earlier hit changes nothing where a later one would have felled them anyway", () => {
    const game = victim(5);
    const hit = game.land("ann", 2).id;
    game.land("ann", 8);
    game.revert(game.hit("ann", 1));
    game.actors.ann.state.dying = 1;
    game.use("ann", "negateDamage", { hit });
    expect(game.actors.ann.state.dying).toBe(1);
  });

  test("S33 a hit that was taken back is not the latest", () => {
    const game = victim(5);
    game.land("ann", 30);
    game.revert(game.land("ann", 1));
    game.use("ann", "halveDamage");
    expect(body(game)).toEqual([0, "dying"]);
  });

  test("S33 whoever gets hit points back is as they were when they last had some", () => {
    const game = victim(10);
    const first = game.land("ann", 9).id;
    game.actors.ann.state = { ...AWAKE, wounded: 1 };
    game.land("ann", 3);
    game.actors.ann.state.wounded = 2;
    const third = game.land("ann", 9).id;
    game.use("ann", "halveDamage", { hit: first });
    game.use("ann", "negateDamage", { hit: third });
    expect([game.hp("ann"), game.actors.ann.state]).toEqual([3, { ...AWAKE, wounded: 1 }]);
  });

  test.each([
    [20, 6, 17],
    [5, 24, 0],
  ])("S33 a death that the hit did not cause stands (%i HP, hit for %i)", (hp, amount, left) => {
    const game = victim(hp);
    game.land("ann", amount);
    game.actors.ann.state = { ...AWAKE, dead: 1 };
    game.use("ann", "halveDamage");
    expect(body(game)).toEqual([left, "dead"]);
  });
});

describe("before a hit lands", () => {
  const pendingReductions = (game) => game.table.pendingReductions.map(({ victim, index }) => `${victim} ${index}`);

  test("S33 it is paid for at once, and waits for that roll and that victim", () => {
    const game = victim();
    const card = game.post([], [{ audience: ["p1"] }, {}]);
    const use = game.use("ann", "halveDamage", card);
    expect([use.pay, use.audience, game.try("ann", "negateDamage", card)]).toEqual([
      ["moderate"],
      ["p1"],
      "already-reduced",
    ]);
    game.land("bob", 9, card);
    game.land("ann", 1, { ...card, roll: 1 });
    game.land("ann", 1, game.damage("orc"));
    expect([game.hp("ann"), game.hp("bob"), pendingReductions(game)]).toEqual([18, 11, ["ann 0"]]);
    game.land("ann", 9, card);
    expect([game.hp("ann"), pendingReductions(game), game.try("ann", "negateDamage")]).toEqual([
      14,
      ["ann 0"],
      "already-reduced",
    ]);
    expect(game.ledger.at(-1), "landing takes no line of the ledger").toBe(use);
  });

  test("S33 one reduction does not stand in the way of others, and lands alone", () => {
    const game = victim();
    const card = game.post([], [{}, {}]);
    for (const source of [card, { ...card, roll: 1 }, game.damage("orc")]) game.use("ann", "halveDamage", source);
    game.use("orc", "halveDamage", card);
    game.land("ann", 4, { ...card, roll: 1 });
    expect(pendingReductions(game)).toEqual(["ann 0", "ann 1", "ann 0", "orc 0"]);
    expect(game.hp("ann")).toBe(18);
  });

  test.each([false, true])(
    "S33 a hit is not reduced again before the ledger has it (its client had not heard: %s)",
    (missed) => {
      const game = victim();
      const source = game.damage("orc");
      const { id } = game.use("ann", "halveDamage", source);
      game.hit("ann", 9, source, { unheard: missed });
      expect(game.try("ann", "negateDamage")).toBe("already-reduced");
      expect(game.send({ type: "landed", id })).toEqual(missed ? expect.objectContaining({ amount: 9 }) : "no-hit");
      expect([game.hp("ann"), game.send({ type: "landed", id })]).toEqual([16, "no-hit"]);
    },
  );

  test("S33 a reduction whose roll is deleted, or whose victim is, meets no hit", () => {
    const game = victim();
    const source = game.damage("orc");
    const { id } = game.use("ann", "negateDamage", source);
    delete game.documents.messages[source.message];
    game.land("ann", 9);
    expect(game.hp("ann")).toBe(11);
    delete game.actors.ann;
    expect(game.send({ type: "landed", id })).toBe("invalid:entry");
  });

  test("S33 a reduction passes over a hit that was taken back, or that is already reduced", () => {
    const game = victim();
    const source = game.damage("orc");
    game.revert(game.land("ann", 9, source));
    const { id } = game.use("ann", "negateDamage", source);
    expect(game.send({ type: "landed", id })).toBe("no-hit");
    game.hit("ann", 8, undefined, { unheard: true });
    game.use("ann", "halveDamage");
    expect(game.send({ type: "landed", id })).toBe("no-hit");
  });

  test("B8 an undo takes the reduction away, or deals what it spared", () => {
    const game = victim();
    game.use("orc", "halveDamage", game.damage("ann"));
    const source = game.damage("orc");
    game.undo(game.use("ann", "halveDamage", source));
    expect(pendingReductions(game)).toEqual(["orc 0"]);
    const use = game.use("ann", "halveDamage", source);
    game.land("ann", 9, source);
    game.undo(use);
    expect([game.hp("ann"), game.try("ann", "negateDamage"), game.hp("ann")]).toEqual([11, "ok", 20]);
  });

  test("a reduction ends with its session, unless that is undone", () => {
    const game = victim();
    game.use("ann", "halveDamage", game.damage("orc"));
    const deal = game.start();
    expect(pendingReductions(game)).toEqual([]);
    game.undo(deal);
    expect(pendingReductions(game)).toEqual(["ann 0"]);
  });
});

test("S33 a later hit that passed the buffer by does not use up what the buffer gets back", () => {
  const game = victim(20, {}, { buffer: 20 });
  const bruise = game.land("ann", 8);
  game.land("ann", 12);
  game.hit("ann", 5, undefined, { drains: ["temp", "value"] });
  game.use("ann", "halveDamage", { hit: bruise.id });
  expect(game.actors.ann.hp).toEqual({ value: 15, temp: 0, buffer: 4 });
});

test.each(["wardDeath", "cheatDeath"])("S32 a hit that %s has answered gives nothing more back", (effect) => {
  const game = playing({ ann: "major", bob: "moderate moderate" });
  game.land("ann", 45);
  const { id } = game.use("ann", effect);
  const negate = { type: "use", actor: "bob", effect: "negateDamage", ally: "ann" };
  expect(game.send(negate)).toBe("closed");
  game.send({ type: "undo", id });
  expect(game.send(negate)).toMatchObject({ effect: "negateDamage" });
});

describe("a hit that is linked to no roll", () => {
  test("S33 is what a use on an earlier roll of that very amount reduces, once", () => {
    const game = victim();
    game.land("ann", 2);
    const [source, other] = [game.damage("orc", { total: 7 }), game.damage("ogre")];
    game.land("ann", 7);
    expect(game.use("ann", "negateDamage", source)).toMatchObject({ amount: 7, ...source });
    expect(game.hp("ann")).toBe(18);
    expect(game.try("ann", "halveDamage", source)).toBe("already-reduced");
    game.use("ann", "halveDamage", other);
    expect([game.hp("ann"), game.table.pendingReductions]).toMatchObject([18, [source, other]]);
  });

  test("S18 is predestined by the attack behind that roll", () => {
    const game = victim();
    const source = game.damage("orc", { attack: game.roll("orc", 20).message });
    game.land("ann", 7);
    expect(game.try("ann", "negateDamage", source)).toBe("predestined");
  });
});

describe("B8 undoing a reduction that was bought before the hit", () => {
  function paidEarly(amount) {
    const game = victim();
    const source = game.damage("orc");
    const use = game.use("ann", "negateDamage", source);
    return { game, use, hit: game.land("ann", amount, source) };
  }

  test.each([
    [19, AWAKE],
    [20, { ...AWAKE, dying: 1 }],
    [60, { ...AWAKE, dead: 1 }],
  ])("leaves what the whole %i would have: %j", (amount, state) => {
    const { game, use } = paidEarly(amount);
    game.undo(use);
    expect(game.actors.ann.state).toEqual(state);
  });

  test("counts what the later uses that go with it had given back", () => {
    const game = victim();
    game.fight("ann", "orc");
    const source = game.damage("orc");
    const use = game.use("ann", "negateDamage", source);
    game.land("ann", 12, source);
    game.next(2);
    game.land("ann", 10);
    game.use("ann", "halveDamage");
    expect(body(game)).toEqual([15, "up"]);
    game.undo(use);
    expect([game.hp("ann"), game.actors.ann.state]).toEqual([0, { ...AWAKE, dying: 1 }]);
  });

  test("names the hit, for the system's own undo to follow", () => {
    const { game, use, hit } = paidEarly(5);
    expect(game.undo(use).writes).toMatchObject([{ type: "hits", to: { items: [{ id: hit.id }] } }]);
  });
});

test("S33 a hit that has been healed in full is not worth a shard, unless it took temporary hit points", () => {
  const answers = [0, 2].map((temp) => {
    const game = victim(20, {}, { temp });
    game.land("ann", 10);
    game.heal("ann", 20);
    return game.try("ann", "negateDamage");
  });
  expect(answers).toEqual(["no-effect", "ok"]);
});

test.each([
  [9, {}, [true, true]],
  [10, {}, [false, true]],
  [10, { floor: false }, [true, true]],
  [12, { floor: false }, [false, true]],
  [4, {}, [false, false]],
])("S33 at 5 hit points, a hit of %i %j is a fall that halving and negating would lift: %j", (amount, more, lifts) => {
  const game = victim(5, more);
  const lifted = () =>
    ["halveDamage", "negateDamage"].map(
      (id) => game.life("ann") !== "up" && game.offer("ann", id).leaves.life === "up",
    );
  expect(lifted()).toEqual([false, false]);
  game.land("ann", amount);
  expect(lifted()).toEqual(lifts);
});

test.each([
  [24, [false, false]],
  [30, [true, true]],
  [50, [false, true]],
])("at 5 of 20 hit points, a hit of %i is a death that halving and negating would avert: %j", (amount, averts) => {
  const game = victim(5);
  game.land("ann", amount);
  const averted = (id) => game.life("ann") === "dead" && game.offer("ann", id).leaves.life !== "dead";
  expect(["halveDamage", "negateDamage"].map(averted)).toEqual(averts);
});
