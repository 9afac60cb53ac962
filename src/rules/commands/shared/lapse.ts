import { isGrant } from "../../combat/lasting-effects";
import { unlockEveryone } from "../../combat/locks";
import { isFalling, settle, unsettle } from "../../damage/falls";
import type { Draft } from "../../model/context";
import type { Lapsed } from "../../model/entry";
import { entryKey } from "../../model/history";

/** Ends what lasts no longer than a session: locks, armed and free effects, waiting reductions, and the way back from death. */
export function lapse(draft: Draft): Lapsed {
  const { table, entry, world } = draft;
  const grants = table.lastingEffects.filter((lasting) => isGrant(draft, lasting));
  table.lastingEffects = table.lastingEffects.filter((lasting) => !grants.includes(lasting));
  entry.disarmed = table.armed.splice(0);
  unlockEveryone(draft);
  for (const creature of world.party()) {
    if (creature.vitals.life === "dead" && isFalling(draft, creature)) settle(draft, creature);
  }
  const pendingReductions = table.pendingReductions.splice(0);
  entry.touches.push(...[...grants, ...pendingReductions].map(({ id }) => entryKey(id)));
  return { grants, pendingReductions };
}

/** Brings back what lapsed. The locks and the armed effects come back with every undo. */
export function unlapse({ table }: Draft, { id, grants = [], pendingReductions = [] }: Lapsed & { id: string }): void {
  table.lastingEffects.push(...grants);
  table.pendingReductions.push(...pendingReductions);
  unsettle(table, id);
}
