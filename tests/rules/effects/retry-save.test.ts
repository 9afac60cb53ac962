import { describe, expect, test } from "vitest";
import { playing } from "../game";
import { struck } from "./fallen";

describe("retrySave", () => {
  const afflicted = (conditions = { stunned: { dc: 15 } }) => struck(0, { conditions });
  const judge = (game, { id }, success) => game.send({ type: "judge", id, success });
  const conditions = (game) => Object.keys(game.actors.ann.conditions);
  const save = (game, use, natural, more) => game.roll("ann", natural, { kind: "save", retry: use.id, ...more });

  test("H8 rolls a new save against one condition, even for someone who cannot act", () => {
    const game = struck(25, { conditions: { stunned: { dc: 15 } } });
    const use = game.use("ann", "retrySave");
    expect(use.retry).toEqual({ condition: "stunned", label: "STUNNED", dc: 15 });
    expect(use.writes[1]).toEqual({ type: "save", doc: "ann", save: "will", dc: 15 });
    expect(afflicted({}).try("ann", "retrySave")).toBe("no-condition");
  });

  test("H15 the player picks the condition and the save, and only the GM the DC", () => {
    const game = afflicted({ stunned: { dc: 15 }, sick: { dc: 12 } });
    game.actors.ann.saves = [...game.actors.ann.saves, { id: "fort", label: "Fortitude" }];
    const choice = { condition: "sick", save: "fort" };
    for (const part of [{ save: "fort" }, { condition: "sick" }, { ...choice, condition: "blind" }]) {
      expect(game.try("ann", "retrySave", part)).toBe("invalid:choice");
    }
    expect(afflicted().try("ann", "retrySave", { condition: "blind" })).toBe("invalid:choice");
    expect(game.try("ann", "retrySave", { ...choice, dc: 1 })).toBe("not-allowed");
    expect(game.use("ann", "retrySave", choice).writes[1]).toMatchObject({ save: "fort", dc: 12 });
    expect(game.use("ann", "retrySave", { ...choice, dc: 20 }, "gm").retry.dc).toBe(20);
    expect(game.try("ann", "retrySave")).toBe("cannot-pay");
  });

  test.each([
    [10, {}, "success"],
    [9, {}, "failure"],
    [1, { modifier: 20, dc: 15 }, "failure"],
    [20, { modifier: -8, dc: 15 }, "success"],
  ])("H15 a natural %i with %j is a %s, and only a success removes the condition", (natural, more, mode) => {
    const game = afflicted({ sick: {}, stunned: { dc: 15 } });
    const use = game.use("ann", "retrySave", { condition: "stunned" });
    expect(judge(game, use)).toBe("no-effect");
    save(game, use, natural, { ...more, audience: ["p1"] });
    expect(judge(game, use)).toMatchObject({ mode, who: { id: "ann" }, retry: use.retry, audience: ["p1"] });
    expect([conditions(game), judge(game, use)]).toEqual([
      mode === "success" ? ["sick"] : ["sick", "stunned"],
      "no-effect",
    ]);
  });

  test("H15 with no DC the GM says, and can say otherwise later", () => {
    const game = afflicted({ cursed: {} });
    const use = game.use("ann", "retrySave");
    save(game, use, 20);
    expect([judge(game, use), judge(game, use, false).mode]).toEqual(["no-effect", "failure"]);
    expect([judge(game, use, true).mode, conditions(game)]).toEqual(["success", []]);
    expect([judge(game, use, true), judge(game, game.ledger.at(-1), true)]).toEqual(["no-effect", "invalid:entry"]);
    expect([judge(game, use, false).mode, conditions(game)]).toEqual(["failure", ["cursed"]]);
  });

  test("H15 B1 a success that is rerolled into a failure brings the condition back, until that is undone", () => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    const roll = save(game, use, 15);
    judge(game, use);
    game.dice = [2];
    const reroll = game.use("ann", "reroll", roll);
    expect([judge(game, use).mode, game.actors.ann.conditions]).toEqual(["failure", { stunned: { dc: 15 } }]);
    game.undo(reroll);
    expect([conditions(game), judge(game, use)]).toEqual([[], "no-effect"]);
  });

  test("H15 a success by the GM's word stands against the DC", () => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    save(game, use, 2);
    judge(game, use, true);
    expect([judge(game, use), conditions(game)]).toEqual(["no-effect", []]);
  });

  test.each(["bonusAfter", "shiftResult"])("H15 B8 %s turns a failure into a success, until it is undone", (effect) => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    const roll = save(game, use, 8);
    judge(game, use);
    const help = game.use("ann", effect, roll);
    expect([judge(game, use).mode, conditions(game)]).toEqual(["success", []]);
    game.undo(help);
    expect([game.actors.ann.conditions, judge(game, use)]).toEqual([{ stunned: { dc: 15 } }, "no-effect"]);
  });

  test("B8 undoing the retry brings the condition back, and leaves nothing to judge", () => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    judge(game, use, true);
    game.undo(use);
    expect(conditions(game)).toEqual(["stunned"]);
    for (const entry of [use, { id: "unknown" }, game.use("ann", "step")])
      expect(judge(game, entry, true)).toBe("invalid:entry");
  });

  test.each([
    ["condition", (game) => (game.actors.ann.conditions = {})],
    ["character", (game) => delete game.actors.ann],
  ])("H15 a success writes nothing where the %s is already gone", (_, remove) => {
    const game = afflicted();
    const use = game.use("ann", "retrySave");
    remove(game);
    expect(judge(game, use, true).writes).toEqual([]);
  });
});

test("H15 a save is retried once a turn, unless that try is undone", () => {
  const game = playing().fight("ann", "orc");
  game.adjust("ann", { heroPoints: 3 });
  game.actors.ann.conditions = { stunned: { dc: 12 } };
  const first = game.use("ann", "retrySave");
  expect(game.try("ann", "retrySave")).toBe("already-tried");
  game.undo(first);
  expect(game.try("ann", "retrySave")).toBe("ok");
  game.next(2);
  expect(game.try("ann", "retrySave")).toBe("ok");
});
