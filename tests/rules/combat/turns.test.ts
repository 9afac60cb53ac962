import { describe, expect, test } from "vitest";
import { isOpen, sessionOfPlay } from "../../../src/rules/combat/openness";
import { advance, isSameTurn, recount, turnRefOf } from "../../../src/rules/combat/turns";
import { newEncounter } from "../documents";
import { playing } from "../game";

const fight = (...order) => playing({ ann: "minor minor minor minor" }).fight(...order);

describe("the shard lock", () => {
  test("S11 a shard can be used on its user's turn and off it", () => {
    expect([fight("ann", "orc").try("ann", "step"), fight("orc", "ann").try("ann", "step")]).toEqual(["ok", "ok"]);
  });

  test("S12 lasts until the user's next turn starts", () => {
    const game = fight("ann", "bob", "orc");
    game.use("ann", "step");
    game.next(2);
    expect(game.try("ann", "step")).toBe("locked");
    game.next();
    expect([game.try("ann", "step"), game.try("ann", "step")]).toEqual(["ok", "locked"]);
  });

  test("S12 set just before the user's turn, it lifts as that turn starts", () => {
    const game = fight("orc", "ann");
    game.use("ann", "step");
    game.next();
    expect(game.locked("ann")).toBe(false);
  });

  test("S12 holds while initiative is rolled, until the user's first turn", () => {
    const game = playing({ ann: "minor minor" }).muster("orc", "ann");
    game.track({});
    game.use("ann", "reroll", game.roll("ann", 5, { kind: "initiative" }));
    game.track({ round: 1 });
    expect(game.locked("ann")).toBe(true);
    game.next();
    expect(game.locked("ann")).toBe(false);
  });

  test.each([0, 1])("S13 going back a turn and forward again gives no extra use, from place %i", (place) => {
    const game = fight(...["orc", "bob"].toSpliced(place, 0, "ann"));
    game.next(3 + place);
    game.use("ann", "step");
    game.back();
    game.next();
    expect([game.acting(), game.locked("ann")]).toEqual(["ann", true]);
    game.next(3);
    expect(game.locked("ann")).toBe(false);
  });

  test("S13 neither does returning from Delay, or a re-sort", () => {
    const game = fight("ann", "bob", "orc");
    game.use("ann", "step");
    game.sort(["bob", "ann", "orc"], 0);
    game.next();
    expect([game.acting(), game.locked("ann")]).toEqual(["ann", true]);
    game.next();
    game.sort(["bob", "orc", "ann"]);
    game.next();
    expect([game.acting(), game.locked("ann")]).toEqual(["ann", true]);
  });

  test.each([[["bob", "ann", "orc"]], [["bob", "orc", "ann"]], [["ann", "bob", "orc"]]])(
    "S13 a turn also starts when the tracker passes over someone who is down, in %j",
    (order) => {
      const game = fight(...order);
      game.use("ann", "step");
      game.skip("ann");
      game.next(order.indexOf("ann") === 1 ? 0 : order.indexOf("ann") === 2 ? 1 : 2);
      expect(game.locked("ann")).toBe(true);
      game.next();
      expect(game.locked("ann")).toBe(false);
    },
  );

  test("S13 jumping over someone who is up starts no turn of theirs", () => {
    const game = fight("bob", "ann", "orc");
    game.use("ann", "step");
    game.track({ turn: 2 });
    expect(game.locked("ann")).toBe(true);
  });

  test("S13 the end of the encounter unlocks everyone", () => {
    const game = fight("ann", "orc");
    game.use("ann", "step");
    game.endFight();
    expect(game.try("ann", "step")).toBe("ok");
  });
});

describe("a creature with two places in the tracker", () => {
  function twice() {
    const game = playing({ ann: "minor minor minor minor miraculous" }).muster("ann", "orc", "again", "bob");
    const fighters = game.encounter.fighters.map((f) => (f.creature === "again" ? { ...f, creature: "ann" } : f));
    game.track({ fighters, round: 1 });
    return game;
  }

  test("S13 either turn unlocks it, once", () => {
    const game = twice();
    const uses = [0, 1, 1, 1, 1].map((turns) => (game.next(turns), game.try("ann", "step")));
    expect(uses).toEqual(["ok", "locked", "ok", "locked", "ok"]);
  });

  test("H4 H13 each is a turn for move actions, and ends the lock on immediate ones", () => {
    const game = twice();
    game.land("ann", 5);
    game.next(2);
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    expect([game.locked("ann", "hero"), game.try("ann", "recoverHp")]).toEqual([true, "ok"]);
    game.next();
    expect(game.locked("ann", "hero")).toBe(false);
  });

  test.each([0, 2])("removing place %i neither locks nor unlocks it", (place) => {
    const states = [0, 2].map((usedAt) => {
      const game = twice();
      game.next(usedAt);
      game.use("ann", "step");
      game.next(3 - usedAt);
      game.track({ fighters: game.encounter.fighters.toSpliced(place, 1), turn: 2 });
      return game.locked("ann");
    });
    expect(states).toEqual([false, true]);
  });

  test("the GM's Unlock and an undo reach both", () => {
    const game = twice();
    game.undo(game.use("ann", "step"));
    game.use("ann", "step");
    game.do({ type: "unlock", actor: "ann" });
    expect(game.locked("ann")).toBe(false);
  });
});

describe("a combat that is left open", () => {
  test.each([{ type: "endSession" }, { type: "startSession", seats: [] }])(
    "S13 $type unlocks everyone, and its undo locks them again",
    (command) => {
      const game = fight("orc", "ann");
      game.use("ann", "step");
      game.use("ann", "bonusAfter", game.roll("ann", 5));
      const locks = () => [game.locked("ann"), game.locked("ann", "hero")];
      const ending = game.do(command);
      expect(locks()).toEqual([false, false]);
      game.undo(ending);
      expect(locks()).toEqual([true, true]);
    },
  );

  test("while it is set aside it binds nobody, and it is as it was when play returns to it", () => {
    const game = playing({ ann: "minor minor major" }).fight("orc", "ann");
    game.use("ann", "extraAction");
    const { encounter } = game;
    Object.assign(game.documents, { encounter: undefined, setAside: encounter });
    expect([game.try("ann", "step"), game.lastingEffects("ann")]).toEqual(["ok", []]);
    Object.assign(game.documents, { encounter, setAside: undefined });
    expect([game.locked("ann"), game.lastingEffects("ann")]).toEqual([true, ["extraAction on"]]);
  });
});

test("B8 undoing an extra turn does not lengthen a grant that was given after it", () => {
  const game = playing({ ann: "miraculous", bob: "miraculous" }).fight("bob", "ann", "orc");
  const extra = game.use("ann", "extraTurn");
  game.do({ type: "endTurn", id: extra.id });
  game.use("bob", "grantMajor");
  game.undo(extra);
  const states = [0, 1, 1].map((turns) => (game.next(turns), game.lastingEffects("ann").join()));
  expect(states).toEqual(["grantMajor on", "grantMajor on", ""]);
});

test("B4 what is rolled between two sessions belongs to the second", () => {
  const game = playing();
  const during = sessionOfPlay(game.table);
  game.do({ type: "endSession" });
  expect([during, sessionOfPlay(game.table)]).toEqual([1, 2]);
});

describe("the lock on immediate actions", () => {
  const bonus = (game) => game.try("ann", "bonusAfter", game.roll("ann", 5));

  test("H4 set on the user's turn, it lasts until that turn ends", () => {
    const game = fight("ann", "orc");
    expect([bonus(game), bonus(game)]).toEqual(["ok", "locked"]);
    game.next();
    expect(bonus(game)).toBe("ok");
  });

  test("H4 set off the user's turn, it lasts until their next one ends", () => {
    const game = fight("orc", "ann");
    bonus(game);
    game.next();
    expect(bonus(game)).toBe("locked");
    game.next();
    expect(bonus(game)).toBe("ok");
  });

  test("H4 a Delay does not end the turn", () => {
    const game = fight("ann", "bob", "orc");
    bonus(game);
    game.sort(["bob", "ann", "orc"], 0);
    expect(game.locked("ann", "hero")).toBe(true);
  });

  test("H4 is apart from the shard lock, and a setting lifts it", () => {
    const game = fight("ann", "orc");
    expect([game.try("ann", "step"), bonus(game)]).toEqual(["ok", "ok"]);
    game.settings.immediateLock = false;
    expect(bonus(game)).toBe("ok");
  });
});

describe("counting turns", () => {
  const at = (round, turn, down = []) => {
    const encounter = newEncounter("c", ["a", "b", "c", "d"]);
    for (const fighter of encounter.fighters) fighter.down = down.includes(fighter.creature);
    return { ...encounter, round, turn };
  };
  const counts = ({ fighters }) =>
    fighters.map(({ clock }) => `${clock.round}:${clock.turns}:${clock.ended}`).join(" ");

  test("S13 where nobody was counting, everyone before the tracker has had a turn", () => {
    expect(counts(advance(at(3, 1), true))).toBe("3:1:1 3:1:0 2:1:1 2:1:1");
    expect(counts(advance(at(1, 1), true))).toBe("1:1:1 1:1:0 0:0:0 0:0:0");
    expect(counts(advance(at(3, 1)))).toBe("0:0:0 3:1:0 0:0:0 0:0:0");
  });

  test("S13 counts that were overwritten with older ones catch up by the rounds that they missed", () => {
    const { fighters } = advance({ ...advance(at(1, 3), true), round: 3, turn: 3 }, true);
    const stale = fighters.with(1, advance(at(1, 1), true).fighters[1]);
    expect(counts(recount({ ...at(3, 3), fighters: stale }))).toBe("3:3:3 3:3:3 3:3:3 3:3:2");
  });

  test("S13 counting again, as after a reload, adds nothing", () => {
    const counted = advance(at(3, 1), true);
    expect(advance(counted, true)).toEqual(counted);
  });

  test("a tracker past its last fighter, or with none, counts nothing", () => {
    expect(counts(advance(at(1, 4)))).toBe("0:0:0 0:0:0 0:0:0 0:0:0");
    expect(turnRefOf({ ...at(1, 0), fighters: [] }).who).toBe("");
  });

  test("a stamp names one turn of one encounter, and nobody's while initiative is rolled", () => {
    const stamp = turnRefOf(at(2, 1));
    expect([stamp, turnRefOf(at(0, 0)).who]).toEqual([{ combat: "c", round: 2, turn: 1, who: "c.b" }, ""]);
    const stamps = [stamp, undefined, { ...stamp, combat: "x" }, { ...stamp, round: 1 }, { ...stamp, who: "c.a" }];
    expect(stamps.map((other) => isSameTurn(at(2, 1), { stamp: other }))).toEqual([true, false, false, false, false]);
  });

  test.each([
    [[2, 2], [2, 2], [], true],
    [[2, 1], [2, 2], [], true],
    [[2, 0], [2, 2], [], false],
    [[1, 3], [2, 2], [], false],
    [[2, 0], [2, 2], ["b"], true],
    [[1, 3], [2, 0], [], true],
    [[2, 0], [2, 0], [], true],
    [[1, 2], [2, 0], [], false],
    [[1, 2], [2, 1], ["a", "d"], true],
    [[1, 3], [2, 1], [], false],
    [[1, 1], [2, 1], ["a", "b", "c", "d"], true],
    [[1, 0], [2, 1], ["a", "b", "c", "d"], false],
  ])("B4 a roll from round and turn %j, at %j with %j down, is open: %s", (then, now, down, open) => {
    expect(isOpen(advance(at(...now, down), true), turnRefOf(at(...then)), !open)).toBe(open);
  });

  test("B4 outside an encounter a roll is open while it is among the latest", () => {
    expect([true, false].map((recent) => isOpen(undefined, turnRefOf(at(1, 0)), recent))).toEqual([true, false]);
  });

  test("B4 initiative, and recent rolls from before the encounter, are open until the first turn ends", () => {
    const other = { ...turnRefOf(at(5, 0)), combat: "earlier" };
    for (const stamp of [undefined, other, turnRefOf(at(0, 0))]) {
      const open = (now) => [[true, false], [false, true], [false]].map((flags) => isOpen(now, stamp, ...flags));
      expect([open(at(0, 0)), open(at(1, 0))]).toEqual([
        [true, true, false],
        [true, true, false],
      ]);
      expect(open(advance(at(1, 1), true))).toEqual([false, false, false]);
    }
  });
});

describe("B4 when the order changes", () => {
  function struck() {
    const game = fight("cat", "orc", "ann", "bob");
    game.next();
    const roll = game.roll("orc", 15);
    return { game, open: () => game.read(roll).open };
  }

  test("a roll stays with the turn of its combatant", () => {
    const { game, open } = struck();
    game.sort(["cat", "ann", "bob", "orc"]);
    expect([1, 2, 3].map(() => [open(), game.next()][0])).toEqual([true, true, false]);
  });

  test("a newcomer who has had no turn is not the previous one", () => {
    const { game, open } = struck();
    game.next();
    const [ogre] = newEncounter(game.encounter.id, ["ogre"]).fighters;
    game.track({ fighters: game.encounter.fighters.toSpliced(2, 0, ogre), turn: 3 });
    expect([1, 2].map(() => [open(), game.next()][0])).toEqual([true, false]);
  });

  test("the place in the order stands in for a combatant that is gone", () => {
    const { game, open } = struck();
    game.sort(["cat", "ann", "bob"], 1);
    expect([1, 2, 3].map(() => [open(), game.next()][0])).toEqual([true, true, false]);
  });
});
