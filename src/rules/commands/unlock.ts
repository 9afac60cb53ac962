import { liftLocks, lockKeys, LOCKS } from "../combat/locks";
import { isLocked, placesOf } from "../combat/turns";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { PLAY, SESSION } from "../model/keys";
import { command } from "./shared/command";

/** Lifts a creature's locks at the GM's word. */
export const unlock = command({
  type: "unlock",
  fields: { actor: id },
  decide({ table, entry }, _, { who, fight }): Decided {
    const held = fight ? LOCKS.filter((lock) => isLocked(table, fight, lock)) : [];
    if (!fight || !held.length) return "no-effect";
    entry.touches.push(...held.flatMap((lock) => lockKeys(fight, lock)));
    entry.writes.push(...placesOf(fight).flatMap((fighter) => liftLocks(table, { ...fight, fighter })));
    return { type: "unlock", who };
  },
  undo: { reach: "session", touches: () => ({ changes: [PLAY], needs: [SESSION] }) },
});
