import { describe, expect, test } from "vitest";
import { Game, playing } from "../game";

describe("the stock", () => {
  test("S6 the GM can add to it, tier by tier", () => {
    const game = playing({ ann: "major" });
    const stock = { minor: 30, moderate: 12, major: 1, miraculous: 2 };
    expect(game.do({ type: "setStock", stock: { minor: 30, major: 1, miraculous: 2 } }).stock).toEqual(stock);
    expect([game.table.stock, game.table.deeds]).toEqual([stock, [{ name: "" }, { name: "" }]]);
  });

  test("S10 it cannot go below what is in hands, nor past the limit", () => {
    const game = playing({ ann: "major miraculous" });
    const set = (stock) => game.send({ type: "setStock", stock });
    expect([set({ major: 0 }), set({ miraculous: 0 }), set({ minor: 10_000 })]).toEqual([
      "pouch-short",
      "pouch-short",
      "invalid:stock",
    ]);
  });

  test("S7 Miraculous shards with no deed are the first to go", () => {
    const game = new Game();
    game.do({ type: "addMiraculous", deed: "Held the bridge" });
    for (const miraculous of [3, 1]) game.do({ type: "setStock", stock: { miraculous } });
    expect(game.table.deeds).toEqual([{ name: "Held the bridge" }]);
  });
});
