import { describe, expect, test } from "vitest";
import { lineOnly } from "../../../src/rules/ledger/old-entries";
import { allOf, historyOf } from "../../../src/rules/model/history";
import { recapOf } from "../../../src/ui/recap/recap";
import { isOvertaken, turnOfFate } from "../../../src/ui/words/turn-of-fate";
import { Game, playing } from "../../rules/game";

function end(game: Game, command: object = { type: "endSession" }) {
  const { id } = game.table.session;
  const ending = game.do(command);
  return recapOf(game.context("nobody"), id, ending);
}

function rerolled(game: Game, from: number, to: number, more = {}) {
  game.dice = [to];
  return game.use("ann", "reroll", game.roll("ann", from, { dc: 15, ...more }));
}

describe("what a use changed", () => {
  test("is the outcome where it turned and may be seen, and otherwise the total", () => {
    const game = playing({ ann: "minor minor minor minor" });
    const uses = [
      rerolled(game, 5, 12),
      rerolled(game, 5, 6),
      rerolled(game, 5, 12, { shown: false }),
      rerolled(game, 5, 5),
    ];
    expect(uses.map((use) => turnOfFate(game.context("p2"), use))).toEqual([
      { of: "attack", from: 1, to: 2 },
      { of: "total", from: 10, to: 11 },
      { of: "total", from: 10, to: 17 },
      undefined,
    ]);
    expect(turnOfFate(game.context(), uses[2])).toEqual({ of: "attack", from: 1, to: 2 });
  });

  test("follows a bonus, a shift and a reduction", () => {
    const game = playing({ ann: "minor miraculous" });
    const turnOf = (...use: Parameters<Game["use"]>) => {
      const entry = game.use(...use);
      return turnOfFate(game.context("p2"), entry);
    };
    const save = () => game.roll("ann", 9, { dc: 15, kind: "save" });
    expect(turnOf("ann", "bonusAfter", save())).toEqual({ of: "outcome", from: 1, to: 2 });
    expect(turnOf("ann", "shiftResult", save())).toEqual({ of: "outcome", from: 1, to: 2 });
    game.land("ann", 15);
    expect(turnOf("ann", "halveDamage")).toEqual({ of: "damage", from: 15, to: 7 });
  });

  test("is overtaken by a later use on the same roll, even once the ledger has shrunk both", () => {
    const game = playing({ ann: "minor" });
    const first = rerolled(game, 5, 12);
    const second = game.use("ann", "bonusAfter", { message: first.message });
    const whole = game.context();
    for (const context of [whole, { ...whole, history: historyOf(allOf(whole.history).map(lineOnly)) }])
      expect([isOvertaken(context, first), isOvertaken(context, second)]).toEqual([true, false]);
  });

  test("B5 is nothing to those who cannot see the roll", () => {
    const game = playing({ ann: "minor" });
    const use = rerolled(game, 5, 12, { audience: ["p1", "gm"] });
    expect(turnOfFate(game.context("p2"), use)).toBeUndefined();
  });
});

describe("the recap", () => {
  test("leads with a life saved, then an outcome turned, and leaves out what was private or undone", () => {
    const game = playing({ ann: "minor minor minor minor minor", bob: "major" });
    const [dull, turned] = [rerolled(game, 5, 6), rerolled(game, 5, 12)];
    rerolled(game, 5, 19, { audience: ["p1", "gm"] });
    game.undo(rerolled(game, 5, 19));
    game.land("bob", 25);
    const rescue = game.use("bob", "wardDeath");
    const { moments, others } = end(game);
    expect([moments.map(({ entry }) => entry.id), others]).toEqual([[rescue.id, turned.id, dull.id], 1]);
  });

  test("leads with a deed, an ascension and a turned roll, though the chat is cleared, and never with Steps", () => {
    const game = playing({ ann: "minor minor minor minor" });
    for (let step = 0; step < 3; step++) game.use("ann", "step");
    const turned = rerolled(game, 5, 12);
    const ascension = game.do({ type: "adjust", changes: [{ holder: "bob", mythicTier: 1 }] });
    const deed = game.do({ type: "addMiraculous", deed: "Held the bridge" });
    const { id } = game.table.session;
    const ending = game.do({ type: "endSession" });
    const context = game.context("nobody");
    const { moments, others } = recapOf({ ...context, world: { ...context.world, roll: () => undefined } }, id, ending);
    expect([moments.map(({ entry }) => entry.id), others]).toEqual([[deed.id, ascension.id, turned.id], 3]);
    expect(moments[2]).toMatchObject({ turn: { of: "attack", from: 1, to: 2 } });
  });

  test.each([{ type: "endSession" }, { type: "startSession", seats: ["ann", "bob"] }])(
    "adds up, and tells spent from burned, when $type ends the evening",
    (command) => {
      const game = new Game();
      game.give("ann", "major major");
      game.start("ann", "bob");
      game.give("bob", "major minor minor minor");
      game.use("ann", "step");
      game.undo(game.use("ann", "step"));
      game.use("ann", "bonusAfter", game.roll("ann", 5));
      game.use("ann", "burnReroll", game.roll("ann", 5));
      game.land("bob", 25);
      game.use("bob", "wardDeath");
      const numbers = end(game, command).accounts.map(({ who, had, drew, changed, used, left, spent, burned }) =>
        [who.id, had, drew, changed, used, left, spent, burned].join(" "),
      );
      expect(numbers).toEqual(["ann 2 3 0 1 4 1 1", "bob 0 3 1 4 0 0 0", "gm 0 3 0 0 3 0 0"]);
    },
  );

  test("B7 of a hidden GM's hand it has only what was paid", () => {
    const game = new Game({ hideGmHand: true });
    game.start("ann");
    game.use("orc", "step");
    expect(end(game).accounts.at(-1)).toMatchObject({ who: { id: "gm" }, drew: 0, used: 1, left: 0, hidden: true });
  });
});
