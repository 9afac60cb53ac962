import { describe, expect, test } from "vitest";
import { playing } from "../game";

describe("unlocking", () => {
  const unlock = (game, actor = "ann") => game.send({ type: "unlock", actor });

  test("S13 the GM can lift both locks of anyone who has one", () => {
    const game = playing({ ann: "minor minor" });
    expect([unlock(game, "nobody"), unlock(game), unlock(game.fight("ann", "orc"))]).toEqual([
      "invalid:actor",
      "no-effect",
      "no-effect",
    ]);
    game.use("ann", "step");
    expect(unlock(game)).toMatchObject({ who: { id: "ann" }, writes: [{ lock: "shard", to: null, from: 1 }] });
    game.use("ann", "step");
    game.use("ann", "bonusAfter", game.roll("ann", 5));
    unlock(game);
    expect([game.locked("ann"), game.locked("ann", "hero")]).toEqual([false, false]);
  });

  test("S13 after the tracker was set back by rounds, it also lets turns count again", () => {
    const game = playing({ ann: "minor minor" }).fight("ann", "orc");
    game.next(8);
    game.use("ann", "step");
    game.track({ round: 1 });
    unlock(game);
    game.use("ann", "step");
    game.next(2);
    expect(game.locked("ann")).toBe(false);
  });
});
