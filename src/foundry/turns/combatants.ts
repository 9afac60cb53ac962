/**
 * The one way in which the module writes to combatants. An update of their Combat would have Foundry redraw the sheet of
 * every one of them. So they are updated directly, but without the present turn that Foundry attaches to such an
 * update: one that crossed a click on End Turn would drag the tracker back.
 */
import { wrap } from "../../systems/common/wrap";
import type { Patch } from "../../util/patch";
import { AS_MODULE, needsRender, writerOf } from "../documents";

/** Updates combatants of one combat, in one write. With `turn`, the tracker moves to that place in the new order. */
export async function updateCombatants(
  combat: Combat.Implementation,
  patches: Map<Combatant.Implementation, Patch>,
  turn?: number,
): Promise<void> {
  const isPresent = ({ id }: Combatant.Implementation): boolean =>
    game.combats.has(combat.id ?? "") && combat.combatants.has(id ?? "");
  const present = [...patches].filter(([combatant]) => isPresent(combatant));
  if (!present.length) return;
  const updates = present.map(([{ id }, patch]) => ({ ...patch, _id: id }));
  const options = { ...AS_MODULE, render: [...patches.values()].some(needsRender), combatTurn: turn };
  try {
    await combat.updateEmbeddedDocuments("Combatant", updates, options);
  } catch (error) {
    if (present.every(([combatant]) => isPresent(combatant))) throw error;
    // One of them was removed while the write was on its way, and the server refused the whole of it.
    await updateCombatants(combat, patches, turn);
  }
}

export async function updateCombatant(combatant: Combatant.Implementation, patch: Patch, turn?: number): Promise<void> {
  await updateCombatants(combatant.parent, new Map([[combatant, patch]]), turn);
}

/** Takes the turn that Foundry attaches off the module's own updates. The server would store even a null. */
export function keepTurnOffUpdates(): void {
  const path = "CONFIG.Combatant.documentClass._preUpdateOperation";
  wrap(path, async (wrapped, documents: unknown, operation: { combatTurn?: number }, user: unknown) => {
    const asked = operation.combatTurn;
    const allowed = await wrapped(documents, operation, user);
    if (!writerOf(operation)) return allowed;
    if (asked === undefined) delete operation.combatTurn;
    else operation.combatTurn = asked;
    return allowed;
  });
}
