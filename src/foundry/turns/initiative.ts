import { type Order, reordering } from "../../rules/combat/initiative";
import type { Patch } from "../../util/patch";
import { flagPath } from "../documents";
import { clockOf, waitingInitiative } from "../read/encounters";
import { intact } from "../storage/problems";
import { updateCombatant } from "./combatants";
import { uuidOf } from "../../util/uuid";

const WAITING = flagPath("waitingInitiative");

const orderOf = (combat: Combat.Implementation): Order => ({
  round: combat.round,
  turn: combat.turn ?? 0,
  rows: combat.turns.map(({ uuid, initiative, isDefeated }) => ({ id: uuid, initiative, down: isDefeated })),
});

/** Gives a combatant an initiative, or leaves it waiting where it would cost a turn or give two. `more` is written too. */
async function setInitiative(combatant: Combatant.Implementation, to: number, more: Patch = {}): Promise<void> {
  const order = orderOf(combatant.parent);
  const plan = reordering(order, uuidOf(combatant), to);
  if (plan === "wait") return updateCombatant(combatant, { ...more, [WAITING]: { from: combatant.initiative, to } });
  const turn = plan.turn === order.turn ? undefined : plan.turn;
  return updateCombatant(combatant, { ...more, initiative: to, [WAITING]: null }, turn);
}

/** Lets a combatant's turn in this round begin anew when the tracker comes to it. */
async function forgetTurn(combatant: Combatant.Implementation, round: number): Promise<void> {
  if (intact(clockOf(combatant))?.round === round)
    await updateCombatant(combatant, { [flagPath("clock.round")]: round - 1 });
}

/** Moves an initiative by the amount that its roll changed. One that has been cleared stays so. */
export async function changeInitiative(
  combatant: Combatant.Implementation,
  { by, undoing }: { by: number; undoing: boolean },
  more: Patch,
): Promise<void> {
  const combat = combatant.parent;
  const from = waitingInitiative(combatant) ?? combatant.initiative;
  if (typeof from !== "number") return updateCombatant(combatant, more);
  const acting = combat.combatant;
  // Tiebreakers are fractions, so the sum is rounded to drop floating-point error.
  await setInitiative(combatant, Math.round((from + by) * 1e6) / 1e6, more);
  // Whoever had the turn only because of the undone change has their real one still to come.
  if (undoing && acting && acting !== combat.combatant) await forgetTurn(acting, combat.round);
}

/** Gives out the waiting initiatives that no longer cost anybody a turn. Says whether the turn changed hands. */
export async function releaseWaitingInitiatives(combat: Combat.Implementation): Promise<boolean> {
  const acting = combat.combatant;
  for (const combatant of combat.combatants.contents) {
    const to = waitingInitiative(combatant);
    if (to !== undefined && reordering(orderOf(combat), combatant.uuid, to) !== "wait")
      await setInitiative(combatant, to);
  }
  return combat.combatant !== acting;
}
