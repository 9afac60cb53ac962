import type { Draft } from "../model/context";
import type { Entry, UseDetails } from "../model/entry";
import type { Creature } from "../model/world";
import { lifeWrites, NO_HP, type Write } from "../model/writes";
import { bodyAfter, stands, stateAfterMore } from "./change-hits";
import { minus, withHpChanged } from "./replay";
import { followsFromHits, inverseOf } from "./undo-hits";

/**
 * Healing since a rescue would have done nothing for the dead, so they go back to the hit points that they had. Someone
 * who was only dying keeps it, and stays up if it is enough.
 */
function undoRescue(
  draft: Draft,
  creature: Creature,
  from: NonNullable<UseDetails["rescuedFrom"]>,
  writes: Write[],
): Write[] {
  const hp = bodyAfter(creature, draft.entry.writes).hp.value;
  if (from.dead) {
    return writes.map((write) => (write.type === "hp" ? { ...write, by: { ...NO_HP, value: from.hp - hp } } : write));
  }
  const left = writes.reduce((value, write) => value + (write.type === "hp" ? write.by.value : 0), hp);
  const healedEnough = left > from.hp && stands(left, creature.vitals);
  return healedEnough ? writes.filter(({ type }) => type !== "life") : writes;
}

/** A reduction from version 1.1 only knows the hit points that it gave, so those are taken back. */
function undoOldReduction(draft: Draft, creature: Creature, { refund, undo }: UseDetails, writes: Write[]): Write[] {
  const hit = creature.hits.find(({ id }) => id === refund?.hit);
  // Once the system's own undo has taken a hit back, there is no damage left to deal again.
  if (hit?.reverted) return writes.filter(({ type }) => type === "lock");
  if (!hit || !refund || !undo) return writes;
  // It was paid for before the hit, so the fall that it prevented is on no record.
  const from = bodyAfter(creature, draft.entry.writes);
  const state = stateAfterMore(creature, from, withHpChanged(from, minus(NO_HP, refund.hp)), hit);
  return [...writes, ...lifeWrites(creature.who.id, creature.vitals.states.now, state)];
}

/** The writes that take an entry back, allowing for what has happened to hit points since. Hits are left to `undoHits`. */
export function undoBodyWrites(draft: Draft, undone: Entry): Write[] {
  const writes = inverseOf(undone).filter((write, _, all) => !followsFromHits(write, all));
  if (undone.type !== "use" && undone.type !== "landed") return writes;
  const creature = draft.world.creature((("ally" in undone && undone.ally) || undone.who).id);
  if (creature && "rescuedFrom" in undone && undone.rescuedFrom)
    return undoRescue(draft, creature, undone.rescuedFrom, writes);
  return creature && undone.refund ? undoOldReduction(draft, creature, undone, writes) : writes;
}
