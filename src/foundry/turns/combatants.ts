import type { Patch } from "../../util/patch";
import { needsRender, updateDocument } from "../documents";

/**
 * Updates combatants through their combat, in one write with any changes to the combat itself. Foundry attaches the
 * present turn to an update of a combatant, so one that crossed a click on End Turn would drag the tracker back.
 */
export async function updateCombatants(
  combat: Combat.Implementation,
  patches: Map<Combatant.Implementation, Patch>,
  own: Patch = {},
): Promise<void> {
  const present = [...patches].filter(([{ id }]) => combat.combatants.has(id ?? ""));
  if (!present.length || !game.combats.has(combat.id ?? "")) return;
  const combatants = present.map(([{ id }, patch]) => ({ ...foundry.utils.expandObject(patch), _id: id }));
  const render = [own, ...patches.values()].some(needsRender);
  await updateDocument(combat, { ...own, combatants }, { render });
  // Where a combatant was removed while this write was on its way, the write has put a blank one in its place.
  const blanks = present.flatMap(([combatant]) => {
    const now = combat.combatants.get(combatant.id ?? "");
    return now && combatant.actorId && !now.actorId ? (now.id ?? []) : [];
  });
  if (blanks.length) await combat.deleteEmbeddedDocuments("Combatant", blanks);
}

/** Updates one combatant in that way. */
export async function updateCombatant(combatant: Combatant.Implementation, patch: Patch, own?: Patch): Promise<void> {
  await updateCombatants(combatant.parent, new Map([[combatant, patch]]), own);
}
