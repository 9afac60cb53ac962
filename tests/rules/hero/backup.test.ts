import { expect, test } from "vitest";
import { absentCharacters, alteredCharacters, withMissingCopies } from "../../../src/rules/hero/backup";
import { Game, stored } from "../game";

/** Ann has two shards, has burned a point and bears an injury. */
function played() {
  const game = new Game();
  game.start("ann", "bob");
  game.give("ann", "minor major");
  game.use("ann", "burnReroll", game.roll("ann", 3));
  game.do({ type: "injury", actor: "ann", text: "A limp" });
  return game;
}

const altered = (game: Game) => alteredCharacters(game.context()).map(({ home }) => home.id);
const absent = (game: Game) => absentCharacters(game.context()).map(({ id }) => id);

test("play, undoing and new sessions are no loss", () => {
  const game = played();
  game.use("ann", "bonusAfter", game.roll("ann", 3));
  const deal = game.start("ann");
  game.undo(game.adjust("ann", { heroPoints: 3 }));
  expect(altered(game)).toEqual([]);
  game.undo(deal);
  expect([altered(game), absent(game)]).toEqual([[], []]);
});

test("a wiped record is offered back, with what was used since, and that can be undone", () => {
  const game = played();
  game.actors.ann.hero = [];
  expect([altered(game), game.hero("ann").owned]).toEqual([["ann"], 2]);
  game.use("ann", "bonusAfter", game.roll("ann", 3));
  const restored = game.do({ type: "restore", from: "ann", to: "ann" });
  expect(game.hero("ann")).toMatchObject({ owned: 1, available: 0 });
  expect(game.actors.ann.hero).toContainEqual(expect.objectContaining({ text: "A limp" }));
  expect(game.send({ type: "restore", from: "ann", to: "ann" })).toBe("no-effect");
  game.undo(restored);
  expect([altered(game), game.hero("ann").owned]).toEqual([["ann"], 2]);
});

test("an older copy of an actor brings back a healed injury, which is a loss too", () => {
  const game = played();
  const older = game.actors.ann.hero as { id: string }[];
  game.do({ type: "injury", actor: "ann", id: older.at(-1)!.id, remove: true });
  game.actors.ann.hero = older as never;
  game.do({ type: "restore", from: "ann", to: "ann" });
  expect(game.actors.ann.hero).toEqual(older.slice(0, -1));
});

test("the GM can leave a wiped record as it is, and change their mind", () => {
  const game = played();
  game.actors.ann.hero = [];
  const left = game.do({ type: "restore", from: "ann" });
  expect([altered(game), game.actors.ann.hero]).toEqual([[], []]);
  game.undo(left);
  expect(altered(game)).toEqual(["ann"]);
});

test("a character who is made anew gets the hand, the seat and the record, and that can be undone", () => {
  const game = played();
  const record = game.actors.ann.hero;
  delete game.actors.ann;
  const before = stored(game.table);
  expect(absent(game)).toEqual(["ann"]);
  expect(game.send({ type: "restore", from: "ann", to: "orc" })).toBe("invalid:hero");
  expect(game.send({ type: "restore", from: "ann", to: "cat" }, "p3")).toBe("not-allowed");
  const restored = game.do({ type: "restore", from: "ann", to: "cat" });
  expect([game.hand("cat"), game.actors.cat.hero, absent(game), altered(game)]).toEqual([
    "minor major",
    record,
    [],
    [],
  ]);
  expect(game.table.session.seats.map(({ id }) => id)).toEqual(["cat", "bob"]);
  game.undo(restored);
  expect([game.hand("ann"), game.hand("cat"), game.actors.cat.hero]).toEqual(["minor major", "", []]);
  expect([game.table.known[0], game.table.session]).toEqual([before.known[0], before.session]);
});

test("a deleted character who is forgotten leaves their shards to the pouch", () => {
  const game = played();
  const { major } = game.pouch();
  delete game.actors.ann;
  game.do({ type: "restore", from: "ann" });
  expect([absent(game), game.pouch().major]).toEqual([[], major + 1]);
});

test("a table from version 1.1 gets its copies without any command", () => {
  const game = played();
  const { known } = game.table;
  game.table = stored({ ...game.table, known: known.map((one) => ({ ...one, name: undefined, record: undefined })) });
  game.table = withMissingCopies(game.context());
  game.actors.ann.hero = [];
  expect([altered(game), withMissingCopies(game.context()).known]).toEqual([["ann"], known]);
});
