import * as v from "valibot";
import { expect, test } from "vitest";
import { absentCharacters, alteredCharacters } from "../../../src/rules/hero/backup";
import { type Campaign, characterIds } from "../../../src/rules/import/campaign";
import { decideImport } from "../../../src/rules/import/import";
import { Entry } from "../../../src/rules/model/entry";
import { Table } from "../../../src/rules/model/table";
import { applyWrite, freeze } from "../documents";
import { Game, stored } from "../game";

function exported(game: Game, ...ids: string[]): Campaign {
  const characters = ids.map((id) => ({ id, name: id }));
  const heroes = characters.map((one) => ({ ...one, record: { events: game.actors[one.id].hero as [] } }));
  return stored({ table: game.table, ledger: game.ledger, heroes, characters, settings: { ...game.settings } });
}

function importInto(game: Game, file: Campaign, matches: Record<string, string>) {
  const ids = characterIds(file, new Map(Object.entries(matches)), (id) => id in game.actors);
  const request = { id: `import${game.ledger.length}`, time: 0, book: "first", settings: { ...game.settings }, ids };
  const decision = decideImport(game.context(), freeze(file), request);
  if (typeof decision === "string") throw new Error(decision);
  const { table, entry } = stored(decision);
  expect([v.parse(Table, table), v.parse(Entry, entry)]).toEqual([table, entry]);
  game.table = freeze(table);
  game.record(entry);
  for (const write of entry.writes) applyWrite(game.documents, write, entry.id);
  return entry;
}

/** Ann holds shards and a deed, has burned a point and bears an injury. */
function played() {
  const game = new Game({ draw: 0, gmDraw: 0, gmDrawPerSeat: 0 });
  game.start("ann");
  game.do({ type: "addMiraculous", deed: "Slew the wyrm" });
  game.give("ann", "minor minor miraculous");
  game.use("ann", "burnReroll", game.roll("ann", 3));
  game.do({ type: "injury", actor: "ann", text: "A limp" });
  return game;
}

/** An undo notes the points of whoever it touches, so only the copies of their records are compared. */
const stateOf = (game: Game) =>
  stored([
    { ...game.table, known: game.table.known.filter(({ record }) => record?.length) },
    Object.values(game.actors).map(({ hero }) => hero),
  ]);

test("a character's hand, seat, points and injuries go to the one they are matched with", () => {
  const [there, here] = [played(), new Game()];
  importInto(here, exported(there, "ann"), { ann: "bob" });
  expect([here.hand("bob"), here.hand("ann")]).toEqual(["minor minor miraculous", ""]);
  expect(here.actors.bob.hero).toEqual(there.actors.ann.hero);
  expect(here.table.deeds).toEqual([{ name: "Slew the wyrm", holder: "bob" }]);
  expect(here.table.session.seats).toEqual([{ id: "bob", player: "p2" }]);
  expect(alteredCharacters(here.context())).toEqual([]);
});

test("those whom the file does not mention keep all they have, and the game grows to cover it", () => {
  const there = played();
  there.do({ type: "setStock", stock: { major: 1 } });
  const here = new Game();
  here.do({ type: "addMiraculous", deed: "Held the bridge" });
  here.give("cat", "major major miraculous");
  here.adjust("cat", { mythicTier: 2 });
  here.adjust("bob", { heroPoints: 3 });
  there.do({ type: "setRules", rules: { heroPoints: { first: 1, cap: 1 } } } as never);
  importInto(here, exported(there, "ann"), { ann: "ann" });
  expect(here.hand("cat")).toBe("major major miraculous");
  expect(here.table.deeds).toContainEqual({ name: "Held the bridge", holder: "cat" });
  expect(here.pouch()).toEqual({ minor: 22, moderate: 12, major: 0, miraculous: 0 });
  expect([here.hero("cat").mythic?.tier, here.hero("bob").owned]).toEqual([2, 3]);
});

test("a character who is matched with nobody is kept aside, and can be given out later", () => {
  const [there, here] = [played(), new Game()];
  importInto(here, exported(there, "ann"), {});
  expect([here.hand("ann"), here.actors.ann.hero]).toEqual(["", []]);
  const [absent] = absentCharacters(here.context());
  here.do({ type: "restore", from: absent.id, to: "cat" });
  expect([here.hand("cat"), here.actors.cat.hero]).toEqual([there.hand("ann"), there.actors.ann.hero]);
});

test("a character is kept aside apart from the one that an earlier import kept aside under the same id", () => {
  const game = played();
  importInto(game, exported(game, "ann"), {});
  game.give("ann", "major");
  importInto(game, exported(game, "ann"), {});
  const aside = absentCharacters(game.context()).map(({ id }) => game.hand(id));
  expect([game.hand("ann"), ...aside.sort()]).toEqual(["", "major", "minor minor miraculous"]);
});

/** Everyone who holds a shard or has a record, and every deed with its holder. */
const holdingsIn = (game: Game) => ({
  hands: game.table.hands.map(({ who }) => [who.id, game.hand(who.id)]).filter(([, hand]) => hand),
  records: Object.keys(game.actors).filter((id) => (game.actors[id].hero as [] | undefined)?.length),
  deeds: game.table.deeds,
  aside: absentCharacters(game.context()).map(({ id }) => id),
});

const onlyWith = (id: string) => ({
  hands: [[id, "minor minor miraculous"]],
  records: [id],
  deeds: [{ name: "Slew the wyrm", holder: id }],
  aside: [],
});

test("a backup moves a hand to the actor that was made in place of a deleted one", () => {
  const game = played();
  const file = exported(game, "ann");
  delete game.actors.ann;
  importInto(game, file, { ann: "bob" });
  expect(holdingsIn(game)).toEqual(onlyWith("bob"));
  expect(game.table.stock).toEqual(file.table.stock);
});

test("a backup takes a hand back from whoever it was passed or restored to since, and leaves them their own", () => {
  const game = played();
  const file = exported(game, "ann");
  game.give("cat", "major");
  game.do({ type: "moveHand", from: "ann", to: "cat" });
  importInto(game, file, { ann: "ann" });
  expect([game.hand("ann"), game.hand("cat")]).toEqual(["minor minor miraculous", "major"]);
  game.give("cat", "");
  delete game.actors.ann;
  game.do({ type: "restore", from: "ann", to: "cat" });
  importInto(game, file, { ann: "bob" });
  expect(holdingsIn(game)).toEqual(onlyWith("bob"));
});

test.each([[["bob"]], [["bob", "bob"]], [[undefined]], [["cat", "bob", undefined, "bob"]]])(
  "an import that is made again to correct a match (%j) ends as if it had been right at once",
  (wrongMatches) => {
    const file = exported(played(), "ann");
    const [corrected, atOnce] = [new Game(), new Game()];
    for (const game of [corrected, atOnce]) {
      delete game.actors.ann;
      game.give("bob", "major");
      game.do({ type: "injury", actor: "bob", text: "One eye" });
    }
    for (const wrong of wrongMatches) importInto(corrected, file, wrong ? { ann: wrong } : {});
    for (const game of [corrected, atOnce]) importInto(game, file, { ann: "cat" });
    expect(holdingsIn(corrected)).toEqual(holdingsIn(atOnce));
    expect([corrected.hand("bob"), corrected.actors.bob.hero]).toEqual(["major", atOnce.actors.bob.hero]);
    expect(corrected.table.stock).toEqual(file.table.stock);
    expect(alteredCharacters(corrected.context())).toEqual([]);
  },
);

test("H2: whoever was matched by mistake has their own points again, whatever the file's rules would give", () => {
  const there = played();
  there.do({ type: "setRules", rules: { heroPoints: { first: 4, cap: 5 } } } as never);
  const here = new Game();
  here.adjust("bob", { heroPoints: 1 });
  for (const match of ["bob", "cat"]) importInto(here, exported(there, "ann"), { ann: match });
  expect(here.hero("bob").owned).toBe(1);
  expect(alteredCharacters(here.context())).toEqual([]);
});

test("a deed that has passed to a newcomer since the backup is in the game once", () => {
  const game = played();
  const file = exported(game, "ann");
  game.adjust("ann", { shards: { miraculous: 0 } });
  game.adjust("cat", { shards: { major: 1, miraculous: 1 } });
  importInto(game, file, { ann: "ann" });
  expect([game.hand("cat"), game.table.deeds]).toEqual(["major", onlyWith("ann").deeds]);
});

test("an older export puts a record back in its own order", () => {
  const game = played();
  const [file, record] = [exported(game, "ann"), game.actors.ann.hero];
  game.adjust("ann", { heroPoints: 3 });
  game.actors.ann.hero = (game.actors.ann.hero as []).slice(1);
  importInto(game, file, { ann: "ann" });
  expect(game.actors.ann.hero).toEqual(record);
});

test("the settings that differ are written, and no others", () => {
  const file = { ...exported(played(), "ann"), settings: { draw: 4, carry: 0, hideGmHand: true, unknown: 1 } };
  expect(importInto(new Game(), file, {}).writes).toEqual([
    { type: "settings", doc: "", to: { draw: 4, hideGmHand: true }, from: { draw: 3, hideGmHand: false } },
  ]);
});

test("B8: undoing an import takes back all that followed it, and restores table, records and settings", () => {
  const there = played();
  there.do({ type: "setRules", rules: { lock: false } } as never);
  const here = new Game();
  here.start("ann", "bob");
  here.adjust("ann", { mythicTier: 3 });
  const before = stateOf(here);
  const imported = importInto(here, exported(there, "ann"), { ann: "ann" });
  const roll = here.roll("ann", 4);
  here.dice = [17];
  here.use("ann", "reroll", roll);
  here.adjust("bob", { heroPoints: 0 });
  const undone = here.undo(imported);
  expect(stateOf(here)).toEqual(before);
  expect(here.read(roll).natural).toBe(4);
  expect(undone.writes).toContainEqual(
    expect.objectContaining({ type: "settings", to: expect.objectContaining({ draw: 3 }) }),
  );
  expect(here.send({ type: "undo", id: imported.id })).toBe("not-undoable");
});

test("B8: an import stands once a session has started on it, and nothing before it can be undone", () => {
  const here = played();
  const edit = here.adjust("bob", { heroPoints: 1 });
  const imported = importInto(here, exported(here, "ann", "bob"), { ann: "ann", bob: "bob" });
  expect(here.send({ type: "undo", id: edit.id })).toBe("not-undoable");
  const deal = here.start("ann");
  expect(here.send({ type: "undo", id: imported.id })).toBe("not-undoable");
  for (const entry of [deal, imported, edit]) here.undo(entry);
  expect(here.hero("bob").owned).toBe(2);
});

test("a damaged record is never written over", () => {
  const here = new Game();
  here.actors.ann.hero = "damaged";
  expect(() => importInto(here, exported(played(), "ann"), { ann: "ann" })).toThrow("damaged");
});

test("S33 a reduction that has landed is not paid back in a world that lacks its roll", () => {
  const [there, here] = [played(), new Game()];
  const roll = there.damage("orc");
  there.use("ann", "halveDamage", roll);
  there.land("ann", 9, roll);
  for (const entry of there.ledger) here.record({ ...entry, writes: [] });
  importInto(here, exported(there, "ann"), { ann: "ann" });
  here.delete(roll);
  expect(here.hand("ann")).toBe("minor miraculous");
});
