/**
 * A character's record is kept on their actor, where a character importer or a deletion can wipe it. So the table keeps
 * a copy, which follows the ledger and not the actor, and the GM is offered it back when the two part.
 */
import type { Context, Noting } from "../model/context";
import { GM } from "../model/fields";
import { isSameData, type Known, type Table, type Who } from "../model/table";
import { size } from "../model/shards";
import type { Creature } from "../model/world";
import type { HeroEvent, Write, WriteOf } from "../model/writes";
import { applyHero, eventsAfter, heroOf, heroWrite, knownOf, milestonesAt } from "./hero";

/** Points that were spent in an earlier session have returned. */
const counts = ({ session }: Table, event: HeroEvent): boolean =>
  event.type !== "spend" || event.session === session.id;

/** An actor may hold spent points that the copy has dropped, if the start of a session was undone. That is no loss. */
function differ(table: Table, copy: HeroEvent[], events: HeroEvent[]): boolean {
  const kept = copy.filter((event) => counts(table, event));
  const own = events.filter((event) => event.type !== "spend" || kept.some(({ id }) => id === event.id));
  return !isSameData(kept, own);
}

/** The characters whose actors no longer hold what the ledger last gave them. */
export function alteredCharacters({ table, world }: Context): Creature[] {
  return table.known.flatMap(({ id, record }) => {
    const creature = world.creature(id);
    const isAltered = record && Array.isArray(creature?.hero) && differ(table, record, creature.hero);
    return isAltered ? creature : [];
  });
}

/** The table's copy of a character's record. */
export const backupOf = (table: Table, id: string): HeroEvent[] =>
  knownOf(table, id)?.record?.filter((event) => counts(table, event)) ?? [];

/** Those who are no longer in the world, and left shards or a record behind. */
export function absentCharacters({ table, world }: Context): Who[] {
  const holders = table.hands.filter(({ who, shards }) => who.id !== GM && size(shards)).map(({ who }) => who);
  const recorded = table.known
    .filter(({ id }) => backupOf(table, id).length && !holders.some((who) => who.id === id))
    .map(({ id, name = "" }) => ({ id, name }));
  return [...holders, ...recorded].filter(({ id }) => !world.creature(id));
}

/** What a copy keeps of a record. Last session's spending is among it, since the start of this one can be undone. */
function forCopy({ table, history }: Context, events: HeroEvent[]): HeroEvent[] {
  const start = history.get(table.session.id);
  const last = start?.type === "startSession" ? start.before.id : undefined;
  return events.filter((event) => counts(table, event) || (event.type === "spend" && event.session === last));
}

/** Has the entry change a character's record, and changes the table's copy with it, even if their actor is gone. */
export function writeRecord(draft: Noting, write: WriteOf<"hero">): void {
  const { table, entry } = draft;
  entry.writes.push(write);
  const known = knownOf(table, write.doc);
  if (known?.record) known.record = forCopy(draft, applyHero(known.record, write));
}

/** Has the entry make these events the record on an actor, where it can be read. The table's copy is left as it is. */
export function replaceRecord({ entry }: Noting, creature: Creature, events: HeroEvent[]): void {
  const { hero } = creature;
  if (Array.isArray(hero) && !isSameData(events, hero)) entry.writes.push(heroWrite(creature, events, hero));
}

/** Notes what a character has after this entry, for the ledger and for the pouch window to compare. */
export function noteHero(draft: Noting, creature: Creature): Known {
  const { table, entry } = draft;
  const { owned: points, mythic } = heroOf(draft, creature, eventsAfter(entry.writes, creature));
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

/** The table with a copy of each known record that it lacks one of, as that record will be after these writes. */
export function withMissingCopies(context: Context, writes: Write[] = []): Table {
  const withCopy = (known: Known): Known => {
    const creature = known.record ? undefined : context.world.creature(known.id);
    if (!creature || !Array.isArray(creature.hero)) return known;
    return { ...known, name: creature.home.name, record: forCopy(context, eventsAfter(writes, creature)) };
  };
  return { ...context.table, known: context.table.known.map(withCopy) };
}
