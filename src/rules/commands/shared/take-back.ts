import { sameCurrency } from "../../effects";
import { writeRecord } from "../../hero/backup";
import type { Draft } from "../../model/context";
import type { Entry } from "../../model/entry";
import { entryKey } from "../../model/history";
import { type Armed, copyOf, type Move } from "../../model/table";
import { invert, type Write } from "../../model/writes";
import { moveBack } from "../../pouch/shard-changes";
import type { Reversal } from "./reversal";

/** Arms again what an entry disarmed, unless its payer has armed something else in that currency since. */
function rearm({ table }: Draft, armed: Armed): void {
  const taken = table.armed.some((other) => other.who.id === armed.who.id && sameCurrency(other.effect, armed.effect));
  if (!taken) table.armed.push(armed);
}

/** Whether a write follows from a creature's list of hit points. These are never inverted: the list is played again. */
const followsFromList = (write: Write): boolean =>
  write.type === "hits" || write.type === "life" || (write.type === "patch" && write.hit !== undefined);

/** Takes one entry back: its writes, its shards, and what only its own command knows of. Returns the shards' moves. */
export function takeBackEntry(draft: Draft, original: Entry, reversal?: Reversal): Move[] {
  // The table gets parts of the entry, and must not share them with the ledger.
  const undone = copyOf(original);
  const { table, entry } = draft;
  const inverse = [...invert(undone.writes), ...(undone.type === "use" ? (undone.undo ?? []) : [])];
  for (const write of inverse.filter((one) => !followsFromList(one))) {
    if (write.type === "hero") writeRecord(draft, write);
    else entry.writes.push(write);
  }
  entry.touches.push(entryKey(undone.id));
  const isOfThisSession = undone.session === table.session.id;
  const moves = moveBack(table, undone);
  reversal?.takeBack?.(draft, undone);
  if (isOfThisSession) for (const armed of undone.disarmed ?? []) rearm(draft, armed);
  return moves;
}
