import * as v from "valibot";
import { expect, test } from "vitest";
import { Entry } from "../../src/rules/ledger/entry";
import { Clock, HeroRecord, Hit } from "../../src/rules/records";
import { playing, stored } from "./game";

test("a combatant with no record has had no turn and has no lock", () => {
  expect(v.parse(Clock, { format: 1 })).toEqual({ format: 1, round: 0, turns: 0, ended: 0, shard: null, hero: null });
});

test("hits, hero records and imports are read back whole", () => {
  const game = playing().fight("orc", "ann");
  const hit = stored(game.land("ann", 50, game.damage("orc")));
  game.use("ann", "cheatDeath");
  const record = { format: 1, events: game.actors.ann.hero };
  const entry = { id: "i", type: "import", time: 1, user: "gm", session: "", writes: [], touches: [] };
  expect([v.parse(Hit, hit), v.parse(HeroRecord, record), v.parse(Entry, entry)]).toEqual([hit, record, entry]);
});

test.each([
  [Clock, { format: 2 }],
  [HeroRecord, { format: 2, events: [] }],
  [HeroRecord, { format: 1, events: [{ type: "award", id: "e", at: 0, points: -4 }] }],
])("a record that is newer or out of range is not read (%#)", (schema, record) => {
  expect(v.is(schema, record)).toBe(false);
});
