import { describe, expect, test } from "vitest";
import { shortfall } from "../../../src/rules/pouch/session";
import { size } from "../../../src/rules/model/shards";
import { newActor } from "../documents";
import { Game, playing, shards } from "../game";

const sizes = (game, ...holders) => holders.map((holder) => size(shards(game.hand(holder))));
const stock = (game, names) => game.do({ type: "setStock", stock: shards(names) });

/** Every draw takes the highest shard left. Ann gets three deeds and the GM the rest, then Major shards. */
function gmDrawsMiraculous(deeds = 4) {
  const game = new Game();
  for (let i = 1; i <= deeds; i++) game.do({ type: "addMiraculous", deed: `Deed ${i}` });
  game.uniform = () => 0.999;
  return Object.assign(game, { deal: game.start("ann") });
}

describe("starting a session", () => {
  test("S1 a new pouch has 24 Minor, 12 Moderate, 6 Major and no Miraculous shards", () => {
    const game = new Game();
    expect(Object.entries(game.pouch())).toEqual([
      ["minor", 24],
      ["moderate", 12],
      ["major", 6],
      ["miraculous", 0],
    ]);
    expect(game.table.session).toEqual({ id: "", number: 0, open: false, seats: [] });
  });

  test("S2 each seat draws 3, and the GM 1 and 1 a seat, on one card", () => {
    const game = new Game();
    const deal = game.start("ann", "bob", "cat");
    expect(sizes(game, "ann", "bob", "cat", "gm")).toEqual([3, 3, 3, 4]);
    expect(size(game.pouch())).toBe(42 - 13);
    expect(deal).toMatchObject({ type: "startSession", session: deal.id, amount: 1, user: "gm", returned: [] });
    expect(deal.moves.map(({ who }) => who.name)).toEqual(["ANN", "BOB", "CAT", "GM"]);
    expect(deal.writes).toEqual([{ type: "card", doc: "" }]);
    expect(game.table.session).toMatchObject({ id: deal.id, number: 1, open: true });
    expect(game.table.hands.map(({ player }) => player)).toEqual(["p1", "p2", "p3", undefined]);
  });

  test("S2 the GM draws last, and nothing is drawn twice", () => {
    const game = new Game();
    stock(game, "minor minor moderate major major");
    game.uniform = () => 0;
    game.start("ann");
    expect([game.hand("ann"), game.hand("gm")]).toEqual(["minor minor moderate", "major major"]);
  });

  test("the sizes of the draws are settings", () => {
    const game = new Game({ draw: 2, gmDraw: 3, gmDrawPerSeat: 2 });
    game.start("ann", "bob");
    expect(sizes(game, "ann", "bob", "gm")).toEqual([2, 2, 7]);
    expect(shortfall(game.context(), 10)).toBe(10 * 4 + 3 - 38);
  });

  test("S3 saved shards stay out of the pouch, and the 3 come on top", () => {
    const game = playing({ ann: "major major major major major major" });
    game.uniform = () => 0.999;
    expect(game.start("ann", "bob").amount).toBe(2);
    expect(game.hand("ann")).toBe(`${"moderate ".repeat(3)}major major major major major major`);
    expect(game.hand("bob")).toBe("moderate moderate moderate");
  });

  test("S4 starting a session ends the open one, and the GM's leftovers go back first", () => {
    const game = playing({ gm: "major major major major major major" });
    game.uniform = () => 0.999;
    expect(game.start("ann").returned).toMatchObject([{ who: { id: "gm" }, by: { major: -6 } }]);
    expect([game.hand("ann"), game.hand("gm")]).toEqual(["major major major", "major major"]);
  });

  test("S4 ending a session returns the GM's leftovers and no others", () => {
    const game = playing({ ann: "minor", gm: "minor major" });
    const end = game.do({ type: "endSession" });
    expect(end).toMatchObject({ amount: 1, returned: [{ by: { minor: -1, major: -1 } }] });
    expect(end.writes).toEqual([{ type: "card", doc: "" }]);
    expect([game.hand("ann"), game.hand("gm"), game.table.session.open]).toEqual(["minor", "", false]);
    expect(game.send({ type: "endSession" })).toBe("no-session");
  });

  test("refuses a seat that is unknown or named twice", () => {
    const game = new Game();
    game.actors.token = newActor("token", "party", { home: "ann", owners: ["p1"] });
    expect(game.send({ type: "startSession", seats: ["ann", "nobody"] })).toBe("invalid:actor");
    expect(game.send({ type: "startSession", seats: ["ann", "token"] })).toBe("invalid:seats");
  });

  test("the GM may seat two characters of one player", () => {
    const game = new Game();
    game.actors.wolf.player = "p1";
    game.start("ann", "wolf");
    expect(sizes(game, "ann", "wolf", "gm")).toEqual([3, 3, 3]);
  });

  test("with shards turned off, a session deals nothing and takes nothing back", () => {
    const game = playing({ ann: "minor minor", gm: "major" }, { carry: 1 });
    game.settings.shards = false;
    game.start("ann", "bob");
    expect(["ann", "bob", "gm"].map(game.hand)).toEqual(["minor minor", "", "major"]);
    expect(game.table.session.seats).toHaveLength(2);
  });
});

describe("absent players and latecomers", () => {
  test("S5 an absent player draws nothing, adds nothing to the GM's draw, and their shards stay usable", () => {
    const game = playing({ bob: "major" });
    game.start("ann");
    expect(sizes(game, "ann", "bob", "gm")).toEqual([3, 1, 2]);
    game.actors.bob.owners = ["p2", "p1"];
    expect(game.try("bob", "extraAction", {}, "p1")).toBe("ok");
  });

  test("S5 a latecomer draws 3 and the GM 1, once a session", () => {
    const game = new Game();
    expect(game.send({ type: "dealIn", actor: "bob" })).toBe("no-session");
    game.start("ann");
    expect(game.do({ type: "dealIn", actor: "bob" }).who.id).toBe("bob");
    expect(sizes(game, "ann", "bob", "gm")).toEqual([3, 3, 3]);
    expect(game.table.session.seats).toEqual([
      { id: "ann", player: "p1" },
      { id: "bob", player: "p2" },
    ]);
    expect(game.send({ type: "dealIn", actor: "bob" })).toBe("already-seated");
    expect(game.send({ type: "dealIn", actor: "nobody" })).toBe("invalid:actor");
  });

  test("S5 a player who has a seat gets no second one, and characters with no player do not count as one", () => {
    const game = new Game();
    game.start("ann", "guard");
    game.actors.wolf.player = "p1";
    expect(game.send({ type: "dealIn", actor: "wolf" })).toBe("already-seated");
    expect(game.send({ type: "dealIn", actor: "guard" })).toBe("already-seated");
    game.do({ type: "dealIn", actor: "monk" });
    expect(sizes(game, "monk")).toEqual([3]);
  });
});

describe("a short pouch", () => {
  test("S6 is dealt one at a time around the seats, and the GM draws what is left", () => {
    const game = new Game();
    stock(game, "minor minor minor minor minor minor minor");
    expect(shortfall(game.context(), 3)).toBe(6);
    game.start("ann", "bob", "cat");
    expect([sizes(game, "ann", "bob", "cat").sort(), game.hand("gm")]).toEqual([[2, 2, 3], ""]);
  });

  test("S6 the warning counts what will go back before the deal", () => {
    const game = playing({ ann: "minor minor minor", gm: "major" });
    stock(game, "minor minor minor major");
    expect(shortfall(game.context(), 1)).toBe(4);
    game.settings.carry = 1;
    expect(shortfall(game.context(), 1)).toBe(2);
    expect(shortfall(new Game().context(), 4)).toBe(0);
  });

  test("S6 a cap on carrying over returns the lowest shards", () => {
    const game = playing({ ann: "minor moderate major major", bob: "minor" }, { carry: 2, draw: 0 });
    expect(game.start("ann").returned).toMatchObject([{ by: { minor: -1, moderate: -1, major: 0 } }]);
    expect([game.hand("ann"), game.hand("bob")]).toEqual(["major major", "minor"]);
  });
});

describe("a Miraculous shard in the GM's draw", () => {
  test("S8 is traded for a lower shard of the GM's choice, and goes back", () => {
    const game = gmDrawsMiraculous();
    expect(game.hand("gm")).toBe("major miraculous");
    expect(game.send({ type: "swapMiraculous", tier: "miraculous" })).toBe("gm-miraculous");
    game.do({ type: "swapMiraculous", tier: "moderate" });
    expect([game.hand("gm"), game.pouch().miraculous]).toEqual(["moderate major", 1]);
    expect(game.table.deeds.filter(({ holder }) => !holder)).toEqual([{ name: "Deed 4" }]);
    expect(game.send({ type: "swapMiraculous", tier: "minor" })).toBe("no-swap");
  });

  test("S8 is settled before a latecomer draws, unless shards are off", () => {
    const game = gmDrawsMiraculous();
    expect(game.send({ type: "dealIn", actor: "bob" })).toBe("swap-pending");
    game.settings.shards = false;
    expect(game.send({ type: "dealIn", actor: "bob" })).toMatchObject({ type: "dealIn" });
  });

  test("S8 never pays for anything", () => {
    const game = gmDrawsMiraculous(5);
    expect([game.try("orc", "step"), game.try("orc", "extraTurn")]).toEqual(["cannot-pay", "cannot-pay"]);
  });

  test("S8 cannot be traded for a tier that has run out, and just goes back when all have", () => {
    const game = gmDrawsMiraculous(5);
    game.do({ type: "setStock", stock: { minor: 1, moderate: 0, major: 0 } });
    expect(game.send({ type: "swapMiraculous", tier: "major" })).toBe("pouch-short");
    game.do({ type: "swapMiraculous", tier: "minor" });
    expect([game.hand("gm"), game.pouch()]).toEqual(["minor", shards("miraculous miraculous")]);
  });

  test("S8 goes back if the lower shards went while the GM was choosing", () => {
    const game = gmDrawsMiraculous(5);
    game.do({ type: "setStock", stock: { minor: 0, moderate: 0, major: 0 } });
    game.do({ type: "swapMiraculous", tier: "minor" });
    expect(game.hand("gm")).toBe("");
  });

  test("S8 goes back at once if no lower shard is left after the draw", () => {
    const game = new Game();
    stock(game, "minor minor minor minor miraculous miraculous");
    game.uniform = () => 0;
    game.start("ann");
    expect([game.hand("gm"), game.pouch()]).toEqual(["minor", shards("miraculous miraculous")]);
  });

  test("S8 goes back when the session ends", () => {
    const game = gmDrawsMiraculous();
    game.do({ type: "endSession" });
    expect([game.hand("gm"), game.pouch().miraculous]).toEqual(["", 1]);
  });

  test("B8 undoing the deal undoes the swap too", () => {
    const game = gmDrawsMiraculous();
    const swap = game.do({ type: "swapMiraculous", tier: "minor" });
    game.undo(game.deal);
    expect(game.line(swap, "gm").undone).toBe(true);
    expect([game.table.hands, game.pouch()]).toEqual([[], game.table.stock]);
  });

  test("B8 undoing a latecomer's deal undoes the swap that it led to, and not an earlier one", () => {
    const game = gmDrawsMiraculous();
    game.do({ type: "swapMiraculous", tier: "minor" });
    for (const deed of ["a", "b", "c"]) game.do({ type: "addMiraculous", deed });
    const before = [game.hand("gm"), game.pouch()];
    const late = game.do({ type: "dealIn", actor: "bob" });
    game.do({ type: "swapMiraculous", tier: "moderate" });
    game.undo(late);
    expect([game.hand("gm"), game.pouch()]).toEqual(before);
  });
});
