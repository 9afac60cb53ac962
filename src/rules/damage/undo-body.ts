import type { Draft } from "../context";
import type { Entry } from "../ledger/entry";
import { invert, NO_HP, type Write } from "../ledger/writes";
import type { Creature } from "../world";
import { fallWrites, leastOf } from "./reductions";

/** A creature's hit points once the writes that the undo has so far are applied. */
const hpSoFar = ({ entry }: Draft, { who, vitals }: Creature): number =>
  entry.writes.reduce(
    (value, write) => value + (write.type === "hp" && write.doc === who.id ? write.by.value : 0),
    vitals.hp?.value ?? 0,
  );

/**
 * Healing since a rescue would have done nothing for the dead, so they go back to the hit points that they had. Someone
 * who was only dying keeps it, and stays up if it is enough.
 */
function undoRescue(
  draft: Draft,
  creature: Creature,
  from: NonNullable<Entry["rescuedFrom"]>,
  writes: Write[],
): Write[] {
  const hp = hpSoFar(draft, creature);
  if (from.dead) {
    return writes.map((write) => (write.type === "hp" ? { ...write, by: { ...NO_HP, value: from.hp - hp } } : write));
  }
  const left = writes.reduce((value, write) => value + (write.type === "hp" ? write.by.value : 0), hp);
  const healedEnough = left > from.hp && left >= leastOf(creature.vitals);
  return healedEnough ? writes.filter(({ type }) => type !== "life") : writes;
}

/** The writes that take an entry back, allowing for what has happened to its beneficiary's hit points since. */
export function undoBodyWrites(draft: Draft, undone: Entry): Write[] {
  const { refund, rescuedFrom } = undone;
  const writes = [...invert(undone.writes), ...(undone.undo ?? [])];
  const creature = draft.world.creature((undone.ally ?? undone.who)?.id ?? "");
  if (creature && rescuedFrom) return undoRescue(draft, creature, rescuedFrom, writes);
  const hit = creature?.hits.find(({ id }) => id === refund?.hit);
  // Once the system's own undo has taken a hit back, there is no damage left to deal again.
  if (hit?.reverted) return writes.filter(({ type }) => type === "lock");
  if (!creature || !hit || !refund || !undone.undo) return writes;
  const hp = hpSoFar(draft, creature);
  return [...writes, ...fallWrites(creature, hit, hp, hp - refund.hp.value)];
}
