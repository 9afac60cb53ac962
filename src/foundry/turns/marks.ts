import type { Marks } from "../../rules/model/hit-points";
import { adapter } from "../documents";
import { combatantsOf } from "../read/encounters";
import { updateCombatant } from "./combatants";

/** Sets an actor's statuses and counts, and the tracker's mark of defeat, which only a GM may change. */
export async function setMarks(actor: Actor.Implementation, { defeated, ...marks }: Marks): Promise<void> {
  const combatants = defeated === undefined || !game.user.isGM ? [] : combatantsOf(actor);
  const updates = combatants
    .filter((combatant) => combatant.defeated !== !!defeated)
    .map((combatant) => updateCombatant(combatant, { defeated: !!defeated }));
  await Promise.all([...updates, adapter().setState(actor, marks)]);
}
