/**
 * A character's record is kept on their actor, where a character importer or a deletion can wipe it. So the table keeps
 * a copy, which follows the ledger and not the actor, and the GM is offered it back when the two part.
 */
import type { CommandOf } from "../commands";
import type { Context, Decided, Draft, Noting } from "../model/context";
import { type PassedHand, passHand } from "../gm-commands";
import type { HeroEvent } from "../model/writes";
import { seatOf } from "../pouch/pouch";
import { size } from "../model/shards";
import type { Table, Who } from "../model/records";
import { GM } from "../model/fields";
import type { Creature } from "../model/world";
import { applyHero, eventsOf, heroWrite, knownOf } from "./hero";
import { noteHero } from "./hero-commands";

/** Points that were spent in an earlier session have returned, so the copy can do without them. */
const counts = ({ session }: Table, event: HeroEvent): boolean =>
  event.type !== "spend" || event.session === session.id;

/** Brings the table's copies up to date with an entry's writes. A character who has no copy yet gets one. */
export function noteRecords({ table, world, entry }: Noting): void {
  for (const known of table.known) {
    const writes = entry.writes.filter((write) => write.type === "hero").filter(({ doc }) => doc === known.id);
    const creature = writes.length || !known.record ? world.creature(known.id) : undefined;
    if (!creature || !Array.isArray(creature.hero)) continue;
    known.name = creature.home.name;
    known.record = writes.reduce(applyHero, known.record ?? creature.hero).filter((event) => counts(table, event));
  }
}

/** The table with a copy of each record that it lacks one of, as a table that was saved by version 1.1 does. */
export function withMissingCopies({ table, world }: Context): Table {
  const withCopy = (known: Table["known"][number]): Table["known"][number] => {
    const creature = known.record ? undefined : world.creature(known.id);
    if (!creature || !Array.isArray(creature.hero)) return known;
    return { ...known, name: creature.home.name, record: creature.hero.filter((event) => counts(table, event)) };
  };
  return { ...table, known: table.known.map(withCopy) };
}

/** An actor may hold spent points that the copy has dropped, if the start of a session was undone. That is no loss. */
function differ(table: Table, copy: HeroEvent[], events: HeroEvent[]): boolean {
  const kept = copy.filter((event) => counts(table, event));
  const own = events.filter((event) => event.type !== "spend" || kept.some(({ id }) => id === event.id));
  return JSON.stringify(kept) !== JSON.stringify(own);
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
export const backupOf = (table: Table, id: string): HeroEvent[] => knownOf(table, id)?.record ?? [];

/** Those who are no longer in the world, and left shards or a record behind. */
export function absentCharacters({ table, world }: Context): Who[] {
  const holders = table.hands.filter(({ who, shards }) => who.id !== GM && size(shards)).map(({ who }) => who);
  const recorded = table.known
    .filter(({ id, record }) => record?.length && !holders.some((who) => who.id === id))
    .map(({ id, name = "" }) => ({ id, name }));
  return [...holders, ...recorded].filter(({ id }) => !world.creature(id));
}

/** Makes both an actor's record and the table's copy these events. */
function setRecord(draft: Draft, creature: Creature, events: HeroEvent[]): void {
  if (JSON.stringify(events) !== JSON.stringify(creature.hero)) {
    draft.entry.writes.push(heroWrite(creature, events, eventsOf(creature)));
  }
  noteHero(draft, creature).record = events;
}

/** Gives what an absent character left behind to their successor, or lets it go. */
function succeed(draft: Draft, from: string, heir?: Creature): PassedHand | undefined {
  const { table } = draft;
  const hand = seatOf(table, from);
  const record = backupOf(table, from);
  table.known = table.known.filter(({ id }) => id !== from);
  if (heir?.hero && record.length) setRecord(draft, heir, applyHero(record, heroWrite(heir, eventsOf(heir))));
  return hand && passHand(table, hand, heir?.home);
}

/**
 * Settles a character whose actor was altered or deleted. With `to`, that actor gets what the table has kept of them.
 * Without, the table forgets it: an altered actor stays as it is, and a deleted one's shards return to the pouch.
 */
export function restore(draft: Draft, { from, to }: CommandOf<"restore">): Decided {
  const { table, world } = draft;
  const heir = to === undefined ? undefined : world.creature(to);
  if (to && !heir) return "invalid:actor";
  if (heir?.hero === "damaged") return "damaged";
  const knownBefore = JSON.parse(
    JSON.stringify(table.known.filter(({ id }) => id === from || id === to)),
  ) as Table["known"];
  const body = { type: "restore", knownBefore, mode: heir ? undefined : "forgotten" } as const;

  const absent = absentCharacters(draft).find(({ id }) => id === from);
  if (absent) {
    if (heir && !heir.hero && backupOf(table, from).length) return "invalid:hero";
    return { ...body, who: heir?.home ?? absent, moves: [], ...succeed(draft, from, heir) };
  }
  const altered = alteredCharacters(draft).find(({ home }) => home.id === from);
  if (!altered) return "no-effect";
  if (heir && heir.home.id !== from) return "invalid:actor";
  setRecord(draft, altered, heir ? backupOf(table, from) : eventsOf(altered));
  return { ...body, who: altered.home, moves: [] };
}

/** Puts back the copies that a restoration changed. */
export function restoreKnown(table: Table, before: Table["known"], heir: Who): void {
  const replaced = [heir.id, ...before.map(({ id }) => id)];
  table.known = [...table.known.filter(({ id }) => !replaced.includes(id)), ...before];
}
