import type { Draft } from "../model/context";
import { lockKey } from "../model/history";
import type { Table } from "../model/table";
import type { Fight } from "../model/world";
import type { Write } from "../model/writes";
import { isLocked, type Lock, lockCount, placesOf } from "./turns";

export const LOCKS: Lock[] = ["shard", "hero"];

/** The keys by which ledger entries depend on a creature's lock. */
export const lockKeys = (fight: Fight, lock: Lock): string[] => placesOf(fight).map(({ id }) => lockKey(lock, id));

/** Locks a creature, at each of its places in the tracker. */
export const setLock = (table: Table, fight: Fight, lock: Lock): Write[] =>
  placesOf(fight).map((fighter) => {
    const to = lockCount(table, { ...fight, fighter }, lock);
    return { type: "lock", doc: fighter.id, lock, to, from: fighter.clock[lock] };
  });

/** Lifts the locks that hold at one place in the tracker. */
export function liftLocks(table: Table, fight: Fight): Write[] {
  const { id: doc, clock } = fight.fighter;
  const held = LOCKS.filter((lock) => clock[lock] !== null && isLocked(table, fight, lock));
  const writes = held.map((lock): Write => ({ type: "lock", doc, lock, to: null, from: clock[lock] }));
  // After the tracker was set back by whole rounds, the next lock would otherwise last until it caught up.
  const { round } = fight.encounter;
  if (held.length && clock.round > round)
    writes.push({ type: "lock", doc, lock: "round", to: round, from: clock.round });
  return writes;
}

/** Lifts every lock in every combat, so that one which is left open carries none into the next session. */
export function unlockEveryone({ table, entry, world }: Draft): void {
  for (const encounter of world.combats()) {
    const locked = encounter.fighters.filter(({ clock }) => LOCKS.some((lock) => clock[lock] !== null));
    entry.touches.push(...locked.flatMap(({ id }) => LOCKS.map((lock) => lockKey(lock, id))));
    entry.writes.push(...locked.flatMap((fighter) => liftLocks(table, { encounter, fighter })));
  }
}
