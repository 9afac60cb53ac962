import type { Decided } from "../model/context";
import { GM, id, maybeId } from "../model/fields";
import { entryKey } from "../model/history";
import { passedKeys, passHand, restoreSeat } from "../pouch/pass-hand";
import { seatOf } from "../pouch/pouch";
import { command } from "./shared/command";

/** Gives a whole hand, and its seat, to another character. Without `to` it goes back to the pouch. */
export const moveHand = command({
  type: "moveHand",
  fields: { from: id, to: maybeId },
  needsShards: true,
  decide({ table, world }, { from, to }): Decided {
    const hand = seatOf(table, from);
    const heir = to === undefined ? undefined : world.creature(to)?.home;
    const isBadHeir = heir ? heir.id === from : !!to;
    if (!hand || from === GM || isBadHeir) return "invalid:actor";
    return { type: "moveHand", ...passHand(table, hand, heir) };
  },
  undo: {
    reach: "next-session",
    isComplete: ({ seats }) => !!seats,
    touches: (entry) => ({ changes: passedKeys(entry), needs: [entryKey(entry.session), ...passedKeys(entry)] }),
    takeBack: ({ table }, entry) => restoreSeat(table, entry),
  },
});
