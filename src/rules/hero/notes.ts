import type { Draft, Noting, Verdict } from "../model/context";
import type { Table } from "../model/table";
import type { Creature } from "../model/world";
import { controls } from "../sides";
import { checkHero, eventsAfter, heroesWritten, heroOf, knownOf, milestonesAt } from "./hero";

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
  delete known.level;
  return known;
}

/** Notes every character whose record the entry changes. */
export function noteHeroes(draft: Draft): void {
  for (const creature of heroesWritten(draft, draft.entry)) noteHero(draft, creature);
}
