import type { Context, Draft } from "../model/context";
import type { Body } from "../model/hit-points";
import type { Table } from "../model/table";
import type { Creature } from "../model/world";
import { bodiesOf, play } from "./play";

/** Closes a creature's way back from its present fall. */
export function settle({ table, entry }: Draft, { who, health }: Creature): void {
  const others = table.settled.filter(({ id }) => id !== who.id);
  const last = health.list.items.findLast(({ type }) => type === "hit");
  table.settled = [...others, { id: who.id, hit: last?.id, by: entry.id }];
}

/** Opens again the falls that an entry settled. */
export function unsettle(table: Table, entry: string): void {
  table.settled = table.settled.filter(({ by }) => by !== entry);
}

/** Whether a creature is dying, or dead with the death not yet confirmed. */
export function isFalling({ table }: Context, { who, health, vitals: { life } }: Creature): boolean {
  if (life !== "dying" && life !== "dead") return false;
  const death = table.settled.find(({ id }) => id === who.id);
  if (!death) return true;
  // A corpse that is hit again stays dead. One that a later hit found on its feet had been raised.
  const { items } = health.list;
  const [place, bodies] = [items.findIndex(({ id }) => id === death.hit), bodiesOf(health.list, health.step)];
  return items.some(({ type }, i) => i > place && type === "hit" && bodies[i]?.life === "up");
}

/** Whether a body is on its feet and conscious. */
export const isAwake = ({ life, marks }: Pick<Body, "life" | "marks">): boolean => life === "up" && !marks.unconscious;

export const maxHpOf = ({ health }: Creature): number => play(health.list, health.step).stats.max;
