import type { Draft } from "../../model/context";
import type { Offer } from "../../model/offer";
import type { D20Roll } from "../../model/world";
import type { Change, Write } from "../../model/writes";

/** The write that adds a change to a roll, under the id of the entry that bought it. */
export const rollWrite = (id: string, roll: D20Roll, change: Change): Write => ({
  type: "roll",
  doc: roll.message,
  id,
  index: roll.index,
  change,
});

/** Has the entry make one change to the roll that a use is on. */
export function planChange({ roll }: Offer, { entry }: Draft, change: Change): void {
  if (roll) entry.writes.push(rollWrite(entry.id, roll, change));
}

/** Throws a use's die. The first throw is the real one, if it has one. Any that a modifier adds is left to chance. */
export function throwerFor({ use }: Offer, { chance }: Draft, faces: number): () => number {
  const real = [use.face];
  return () => real.pop() ?? chance.die(faces);
}
