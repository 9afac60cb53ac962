/** A change of the table's rules gives and takes no point (H2). It is an event in each record, and governs later levels. */
import type { Noting } from "../model/context";
import { isSameData } from "../model/table";
import { type HeroRules, type RuleSet, rulesOf } from "../model/rule-set";
import type { Creature } from "../model/world";
import type { HeroEvent } from "../model/writes";
import { backupOf, noteHero, writeRecord } from "./backup";
import { eventsAfter, heroWrite, milestonesAt } from "./hero";
import { highestLevelWith } from "./points";

/** Counts each character's milestones afresh under the table's rules, so that a change of rules announces none. */
function recountMilestones(draft: Noting): void {
  const { table, world } = draft;
  const recounted = new Set([...world.party(), ...table.known.flatMap(({ id }) => world.creature(id) ?? [])]);
  for (const creature of [...recounted].filter(({ hero }) => Array.isArray(hero))) {
    const known = noteHero(draft, creature);
    known.at = milestonesAt(creature.vitals.level, table);
    delete known.from;
  }
}

/** The event, if it needs one, by which a character with this record keeps their points when the rules were `former`. */
export function eventsForChange(
  draft: Noting,
  creature: Creature,
  record: HeroEvent[],
  former: HeroRules,
): HeroEvent[] {
  if (isSameData(former, rulesOf(draft.table).heroPoints)) return [];
  const { level } = creature.vitals;
  // Someone who is as good as new has nothing to keep. Before the first session they start as the new rules say.
  const startsAlike = !draft.table.session.number || former.first === rulesOf(draft.table).heroPoints.first;
  const isNew = startsAlike && level <= 1 && !record.length;
  return isNew ? [] : [{ type: "rules", id: draft.entry.id, level, former }];
}

/** Notes that the table's rules were `before` until this entry, in every record or in those that `applies` picks. */
export function noteRulesChanged(draft: Noting, before: RuleSet, applies: (id: string) => boolean = () => true): void {
  const { table, entry, world } = draft;
  const former = before.heroPoints;
  if (isSameData(former, rulesOf(table).heroPoints)) return;
  for (const creature of world.characters().filter(({ home, hero }) => Array.isArray(hero) && applies(home.id))) {
    const events = eventsForChange(draft, creature, eventsAfter(entry.writes, creature), former);
    if (events.length) writeRecord(draft, heroWrite(creature, events));
  }
  const deleted = table.known.filter(({ id }) => backupOf(table, id).length && applies(id) && !world.creature(id));
  for (const known of deleted) {
    // Of a deleted character only the milestones are known. The highest level that fits pays none of them twice.
    known.level ??= highestLevelWith(former, known.at);
    known.record?.push({ type: "rules", id: entry.id, level: known.level, former });
  }
  recountMilestones(draft);
}

/** Takes an undone change of rules out of the copies too, where no write to an actor did that. */
export function forgetRulesChange(draft: Noting, id: string): void {
  for (const known of draft.table.known) known.record &&= known.record.filter((event) => event.id !== id);
  recountMilestones(draft);
}
