import { type Hp, hpBy, POOLS } from "../../rules/model/hit-points";
import type { Adapter } from "../adapter";
import type { HasUuid } from "../../util/uuid";
import { at, countAt, numberAt } from "../../util/unknown";

/** Where the known systems keep hit points. */
export const HP = "system.attributes.hp";

type Pools = Pick<Adapter, "hpPatch" | "hpAfter"> & { hpOf: (actor: object) => Hp | null };

/** Reads and writes hit points that are kept as one number a pool. A pool that an actor lacks is empty. */
export function poolsAt(pathOf: (pool: keyof Hp) => string): Pools {
  const hpOf = (actor: object): Hp | null =>
    numberAt(actor, pathOf("value")) === undefined ? null : hpBy((pool) => countAt(actor, pathOf(pool)));
  return {
    hpOf,
    hpPatch: (actor, hp) =>
      Object.fromEntries(
        POOLS.flatMap((pool) => (at(actor, pathOf(pool)) === undefined ? [] : [[pathOf(pool), hp[pool]]])),
      ),
    hpAfter(actor, changes) {
      // A sheet clears temporary hit points with null.
      const next = (pool: keyof Hp): number | undefined =>
        pool === "temp" && at(changes, pathOf(pool)) === null ? 0 : numberAt(changes, pathOf(pool));
      const now = POOLS.some((pool) => next(pool) !== undefined) && hpOf(actor);
      return now ? hpBy((pool) => next(pool) ?? now[pool]) : undefined;
    },
  };
}

/**
 * Keeps what a system's hook says of damage, for the update that follows. Damage that is called off or wholly resisted
 * makes no update, and no hook says so, so a note is good for one reading and one second.
 */
export function damageNotes<T>(): {
  put: (actor: HasUuid, note: T) => void;
  take: (actor: HasUuid) => T | undefined;
} {
  const notes = new Map<string | null, [note: T, time: number]>();
  return {
    put: ({ uuid }, note) => void notes.set(uuid, [note, Date.now()]),
    take({ uuid }) {
      const [note, time = 0] = notes.get(uuid) ?? [];
      notes.delete(uuid);
      return Date.now() - time < 1000 ? note : undefined;
    },
  };
}
