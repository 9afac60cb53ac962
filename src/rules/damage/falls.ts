import type { Context, Draft } from "../model/context";
import { Table } from "../model/records";
import type { Creature } from "../model/world";

/** Closes a creature's way back from its present fall: as a death, or because it has been saved. */
export function settle({ table, entry }: Draft, { who, hits }: Creature, dead: boolean): void {
  const others = table.settled.filter(({ id }) => id !== who.id);
  table.settled = [...others, { id: who.id, hit: hits.at(-1)?.id, dead, by: entry.id }];
}

/** Whether a creature is dying, or dead with the death not yet confirmed. */
export function isFalling({ table }: Context, { who, hits, vitals: { life } }: Creature): boolean {
  if (life !== "dying" && life !== "dead") return false;
  const fall = table.settled.find(({ id }) => id === who.id);
  if (!fall) return true;
  const laterHits = hits.slice(hits.findIndex(({ id }) => id === fall.hit) + 1);
  // A corpse that is hit again stays dead. One that had hit points again by then had been raised.
  return fall.dead ? laterHits.some(({ hp }) => hp > 0) : life === "dead" || laterHits.length > 0;
}

/** Whether a creature is on its feet and conscious. */
export const isAwake = ({ vitals }: Creature): boolean => vitals.life === "up" && !vitals.states.now.unconscious;

/** Opens again the falls that an entry settled. */
export function unsettle(table: Table, entry: string): void {
  table.settled = table.settled.filter(({ by }) => by !== entry);
}
