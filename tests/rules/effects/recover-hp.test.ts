import { describe, expect, test } from "vitest";
import { AWAKE } from "../documents";
import { struck } from "./fallen";

describe("recoverHp", () => {
  test.each([
    ["H7 heals the Constitution score", 18, {}, 14],
    ["H13 stops at the maximum", 1, {}, 1],
    ["H14 heals 10 + twice the modifier where there is no score", 19, { conScore: null, conMod: 3 }, 16],
  ])("%s", (_, damage, more, amount) => {
    const game = struck(damage, more);
    game.actors.ann.state = { ...AWAKE, stable: 1 };
    expect(game.use("ann", "recoverHp")).toMatchObject({ amount, writes: [{}, { type: "hits" }, { type: "card" }] });
    expect(game.hp("ann")).toBe(20 - damage + amount);
  });

  test("H13 is refused at full hit points, and where there are none", () => {
    expect(struck(0).try("ann", "recoverHp")).toBe("full-hp");
    const game = struck(5);
    game.actors.ann.hp = null;
    expect(game.try("ann", "recoverHp")).toBe("no-hp");
  });

  test.each([
    [20, { key: "card.heals", values: { hp: 5 } }],
    [undefined, { key: "card.healsToSeen", values: { hp: 5, rest: 9 } }],
  ])("with a maximum of %s, its card says whether more is left to the table", (max, preview) => {
    const game = struck(5, { max });
    const offer = game.offer("ann", "recoverHp");
    expect(offer.effect.preview(offer, game.context())).toEqual(preview);
  });

  test("H13 a move action needs its user's own turn in an encounter", () => {
    const game = struck(5, { conditions: { stunned: {} } }).fight("orc", "ann");
    expect([game.try("ann", "recoverHp"), game.try("ann", "retrySave")]).toEqual(["not-your-turn", "not-your-turn"]);
    game.next();
    expect([game.try("ann", "recoverHp"), game.try("ann", "retrySave")]).toEqual(["ok", "ok"]);
  });
});
