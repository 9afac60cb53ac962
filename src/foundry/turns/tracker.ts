import { advance } from "../../rules/combat/turns";
import type { Encounter } from "../../rules/model/world";
import type { Patch } from "../../util/patch";
import { flagPath, writerOf } from "../documents";
import { clockOf, type Position, positionOf, storedEncounter } from "../read/encounters";
import { formatOf } from "../storage/migrations";
import { intact } from "../storage/problems";
import { updateCombatants } from "./combatants";
import { releaseWaitingInitiatives } from "./initiative";

type Counter = (stored: Encounter) => Encounter;

/** Stores the turns that began and ended when the tracker came to stand here, in one write. */
async function countTurns(position: Position, count: Counter): Promise<void> {
  const { fighters } = count(storedEncounter(position));
  const patches = new Map<Combatant.Implementation, Patch>();
  for (const [place, combatant] of position.order.entries()) {
    const [stored, counted] = [intact(clockOf(combatant)), fighters[place]?.clock];
    if (!stored || !counted) continue;
    const isUnchanged = stored.turns === counted.turns && stored.ended === counted.ended;
    if (isUnchanged) continue;
    const { round, turns, ended } = counted;
    patches.set(combatant, { [flagPath("clock")]: { format: formatOf("clock"), round, turns, ended } });
  }
  await updateCombatants(position.combat, patches);
}

/** Does what is due at this position of the tracker. */
export async function followTracker(position: Position, count: Counter = advance): Promise<void> {
  const { combat, round, turn } = position;
  const isCurrent = combat.round === round && (combat.turn ?? 0) === turn;
  const changedHands = isCurrent && (await releaseWaitingInitiatives(combat));
  await countTurns(changedHands ? positionOf(combat) : position, count);
}

/** Calls back with each position that a tracker takes, so that none is lost while the queue is busy. */
export function onTrackerMoved(listener: (position: Position) => void): void {
  Hooks.on("updateCombat", (combat, changes) => {
    const resorted = Object.values(changes.combatants ?? {}).some((entry: object) => "initiative" in entry);
    if ("turn" in changes || "round" in changes || resorted) listener(positionOf(combat));
  });
  // Inside the hooks of a combatant the order is still the old one: Foundry sorts it anew just after them.
  const onceSorted = ({ parent }: Combatant.Implementation): void => {
    if (parent.started) queueMicrotask(() => listener(positionOf(parent)));
  };
  Hooks.on("deleteCombatant", onceSorted);
  Hooks.on("createCombatant", onceSorted);
  Hooks.on("updateCombatant", (combatant, changes, options) => {
    // The module's own locks and counts leave the order as it is.
    if (!writerOf(options) || "initiative" in changes || "defeated" in changes) onceSorted(combatant);
  });
}
