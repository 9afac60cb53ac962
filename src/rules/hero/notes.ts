import type { Draft, Noting, Verdict } from "../model/context";
import type { Table } from "../model/records";
import type { RuleSet } from "../model/rule-set";
import type { Creature } from "../model/world";
import { controls } from "../sides";
import { writeRecord } from "./backup";
import {
  checkHero,
  eventsAfter,
  eventsOf,
  heroesWritten,
  heroOf,
  heroWrite,
  knownOf,
  milestonesAt,
  standingOf,
} from "./hero";
import { heroAfter } from "./points";

/** Whether the asker may act for a character, and that character's record can be changed. */
export const checkRecord = (draft: Draft, creature: Creature): Verdict =>
  controls(draft, creature) ? checkHero(draft, creature) : "not-allowed";

/** Notes what a character has after this entry, for the ledger and for the pouch window to compare. */
export function noteHero(draft: Noting, creature: Creature): Table["known"][number] {
  const { table, entry } = draft;
  const { owned: points, mythic } = heroOf(draft, creature, eventsAfter(entry, creature));
  const { home: who, vitals } = creature;
  const others = entry.heroes?.filter((hero) => hero.who.id !== who.id) ?? [];
  entry.heroes = [...others, { who, points, tier: mythic?.tier ?? 0 }];
  let known = knownOf(table, who.id);
  if (!known) {
    known = { id: who.id, points, at: milestonesAt(vitals.level, table), cards: [] };
    table.known.push(known);
  }
  known.points = points;
  known.name = who.name;
  return known;
}

/** Notes every character whose record the entry changes. */
export function noteHeroes(draft: Draft): void {
  for (const creature of heroesWritten(draft, draft.entry)) noteHero(draft, creature);
}

/** Counts each character's milestones afresh under the table's rules, so that a change of rules announces none. */
export function recountMilestones(draft: Noting): void {
  for (const creature of draft.world.party().filter(({ hero }) => Array.isArray(hero))) {
    const known = noteHero(draft, creature);
    known.at = milestonesAt(creature.vitals.level, draft.table);
    delete known.from;
  }
}

/** Lets each character who has played keep the points that the former rules gave them, where the new give fewer. */
export function keepPointsUnder(draft: Noting, former: RuleSet): void {
  const { table, entry, world } = draft;
  for (const creature of world.party().filter(({ hero }) => Array.isArray(hero))) {
    const events = eventsOf(creature);
    const { owned: points } = heroAfter(events, standingOf({ ...table, rules: former }, creature));
    const hasPlayed = table.session.number > 0 || events.length > 0;
    if (!hasPlayed || points <= heroOf(draft, creature).owned) continue;
    const at = milestonesAt(creature.vitals.level, table);
    writeRecord(draft, heroWrite(creature, [{ type: "kept", id: entry.id, at, points }]));
  }
  recountMilestones(draft);
}
