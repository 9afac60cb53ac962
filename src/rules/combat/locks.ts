import type { Decided, Draft } from "../model/context";
import { lockKey } from "../model/history";
import type { Write } from "../model/writes";
import type { Table } from "../model/records";
import type { Creature, Fight } from "../model/world";
import { isLocked, type Lock, lockCount, placesOf } from "./turns";

const LOCKS: Lock[] = ["shard", "hero"];

/** The keys by which ledger entries depend on a creature's lock. */
export const lockKeys = (fight: Fight, lock: Lock): string[] => placesOf(fight).map(({ id }) => lockKey(lock, id));

/** Locks a creature, at each of its places in the tracker. */
export const setLock = (table: Table, fight: Fight, lock: Lock): Write[] =>
  placesOf(fight).map((fighter) => {
    const to = lockCount(table, { ...fight, fighter }, lock);
    return { type: "lock", doc: fighter.id, lock, to, from: fighter.clock[lock] };
  });

/** Lifts the locks that hold at one place in the tracker. */
function liftLocks(table: Table, fight: Fight): Write[] {
  const { id: doc, clock } = fight.fighter;
  const held = LOCKS.filter((lock) => clock[lock] !== null && isLocked(table, fight, lock));
  const writes = held.map((lock): Write => ({ type: "lock", doc, lock, to: null, from: clock[lock] }));
  // After the tracker was set back by whole rounds, the next lock would otherwise last until it caught up.
  const { round } = fight.encounter;
  if (held.length && clock.round > round)
    writes.push({ type: "lock", doc, lock: "round", to: round, from: clock.round });
  return writes;
}

/** Lifts a creature's locks at the GM's word. */
export function unlock({ table, entry }: Draft, _: unknown, { who, fight }: Creature): Decided {
  const held = fight ? LOCKS.filter((lock) => isLocked(table, fight, lock)) : [];
  if (!fight || !held.length) return "no-effect";
  entry.touches.push(...held.flatMap((lock) => lockKeys(fight, lock)));
  entry.writes.push(...placesOf(fight).flatMap((fighter) => liftLocks(table, { ...fight, fighter })));
  return { type: "unlock", who };
}

/** Lifts every lock in every combat, so that one which is left open carries none into the next session. */
export function unlockEveryone({ table, entry, world }: Draft): void {
  for (const encounter of world.combats())
    entry.writes.push(...encounter.fighters.flatMap((fighter) => liftLocks(table, { encounter, fighter })));
}
