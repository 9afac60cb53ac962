import { expect, test } from "vitest";
import { playing } from "../game";

test("S19 the story can be told with the use, or afterwards by its player or the GM", () => {
  const game = playing({ ann: "minor" });
  const roll = game.roll("ann", 5, { audience: ["p1", "gm"] });
  const use = game.use("ann", "reroll", { ...roll, narration: " A lucky slip " });
  const narrate = (text, user) => game.send({ type: "narrate", id: use.id, text }, user);
  expect([game.line(use, "p1").text, narrate("Mine", "p2")]).toEqual(["A lucky slip", "not-allowed"]);
  const first = narrate(" The rope holds ", "p1");
  expect(first).toMatchObject({ text: "The rope holds", who: { id: "ann" }, ...roll, audience: ["p1", "gm"] });
  narrate("The rope frays", "gm");
  expect([use, first].map((entry) => game.line(entry, "p1").text)).toEqual(["The rope frays", "The rope holds"]);
  delete game.actors.ann;
  expect(narrate("Gone", "p1")).toBe("not-allowed");
});

test("S19 only a use has a story", () => {
  const game = playing();
  for (const id of [game.ledger[0].id, "unknown"])
    expect(game.send({ type: "narrate", id, text: "" })).toBe("invalid:entry");
});

test("a use records who asked, who paid what, and when", () => {
  const game = playing({ ann: "minor" });
  const who = { id: "ann", name: "ANN" };
  const { id, time, ...use } = game.use("ann", "step", {}, "gm");
  expect([id, use]).toEqual([
    `e${time}`,
    {
      ...{
        type: "use",
        untimed: true,
        effect: "step",
        user: "gm",
        session: game.table.session.id,
        who,
        holder: "ann",
        pay: ["minor"],
      },
      moves: [{ who, by: { minor: -1, moderate: 0, major: 0, miraculous: 0 } }],
      ...{ writes: [{ type: "card", doc: "" }], touches: [`of:${id}`] },
    },
  ]);
});

test("a roll that is rewritten needs no card, and its lock is written after it", () => {
  const game = playing({ ann: "minor" }).fight("ann", "orc");
  expect(game.use("ann", "reroll", game.roll("ann", 5)).writes.map(({ type }) => type)).toEqual(["roll", "lock"]);
});

test("B6 a use by hand can say that it was on an opponent's roll", () => {
  const game = playing({ ann: "minor minor" });
  const use = game.use("ann", "reroll", { byHand: true, against: true });
  expect([use.against, use.claimed, use.dice]).toEqual([true, undefined, undefined]);
  expect(game.use("ann", "reroll", { ...game.roll("ann", 5), against: true }).against).toBeUndefined();
});

test("refuses a creature that does not exist", () => {
  expect(playing().send({ type: "use", actor: "nobody", effect: "step" })).toBe("invalid:actor");
});
