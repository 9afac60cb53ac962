import * as v from "valibot";
import { expect, test } from "vitest";
import { Entry } from "../../../src/rules/model/entry";
import { Clock, HeroRecord } from "../../../src/rules/model/table";
import { HpList } from "../../../src/rules/model/hit-points";
import { playing, stored } from "../game";

test("a combatant with no record has had no turn and has no lock", () => {
  expect(v.parse(Clock, {})).toEqual({ round: 0, turns: 0, ended: 0, shard: null, hero: null });
});

test("lists of hit points, hero records and imports are read back whole", () => {
  const game = playing().fight("orc", "ann");
  game.land("ann", 50, game.damage("orc"));
  game.use("ann", "cheatDeath");
  const list = stored(game.actors.ann.list);
  const record = { events: game.actors.ann.hero };
  const entry = { id: "i", type: "import", time: 1, user: "gm", session: "", writes: [], touches: [] };
  expect([v.parse(HpList, list), v.parse(HeroRecord, record), v.parse(Entry, entry)]).toEqual([list, record, entry]);
});

test("a record that is out of range is not read", () => {
  expect(v.is(HeroRecord, { events: [{ type: "award", id: "e", at: 0, points: -11 }] })).toBe(false);
});

test("an entry must have the fields of its type", () => {
  const common = { id: "e", time: 1, user: "gm", session: "", writes: [], touches: [] };
  const who = { id: "ann", name: "Ann" };
  expect(v.is(Entry, { ...common, type: "use", effect: "reroll", who, holder: "ann" })).toBe(true);
  expect(v.is(Entry, { ...common, type: "use", who, holder: "ann" })).toBe(false);
  expect(v.is(Entry, { ...common, type: "use", effect: "wish", who, holder: "ann" })).toBe(false);
});
