/** Taking a creature out of the tracker and putting it back gives it no extra use (S13). */
import { isLocked, type Lock } from "../../rules/combat/turns";
import type { Clock } from "../../rules/model/table";
import { flagPath } from "../documents";
import { countedEncounter } from "../read/encounters";
import { formatOf } from "../storage/migrations";
import { saved } from "../storage/store";

/** The clocks of the locked combatants that this tab has seen removed. */
const removed = new Map<string, Clock>();

/** What stays the same when a combatant is made anew, for as long as its lock could hold. */
function keyOf({ parent, tokenId, actorId }: Combatant.Implementation): string {
  const { id, open } = saved().table.session;
  return [id, open, parent.id, tokenId ?? actorId].join();
}

function remember(combatant: Combatant.Implementation): void {
  // Inside this hook the order still has the combatant.
  const encounter = countedEncounter(combatant.parent);
  const fighter = encounter.fighters.find(({ id }) => id === combatant.uuid);
  const holds = (lock: Lock): boolean => !!fighter && isLocked(saved().table, { encounter, fighter }, lock);
  if (!fighter || !(holds("shard") || holds("hero"))) return;
  const { turns, ended } = fighter.clock;
  removed.set(keyOf(combatant), {
    ...fighter.clock,
    shard: holds("shard") ? turns : null,
    hero: holds("hero") ? ended : null,
  });
}

/** Has a combatant that is put back start with the clock that it left with. */
export function keepLocksOnRejoining(): void {
  Hooks.on("deleteCombatant", remember);
  Hooks.on("preCreateCombatant", (combatant) => {
    const clock = removed.get(keyOf(combatant));
    if (clock) combatant.updateSource({ [flagPath("clock")]: { format: formatOf("clock"), ...clock } });
  });
  Hooks.on("createCombatant", (combatant) => void removed.delete(keyOf(combatant)));
}
