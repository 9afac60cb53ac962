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
export function changeRoll({ roll }: Offer, { entry }: Draft, change: Change): void {
  if (roll) entry.writes.push(rollWrite(entry.id, roll, change));
}
