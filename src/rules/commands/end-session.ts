import type { Decided } from "../model/context";
import { GM } from "../model/fields";
import { handKey, PLAY, SESSION } from "../model/keys";
import { giveBack, handOf, THE_GM } from "../pouch/pouch";
import { command } from "./shared/command";
import { lapse, unlapse } from "./shared/lapse";

/** Ends the evening: the GM's leftovers go back, and what lasts no longer than a session lapses. */
export const endSession = command({
  type: "endSession",
  fields: {},
  decide(draft): Decided {
    const { table, entry } = draft;
    if (!table.session.open) return "no-session";
    const lapsed = lapse(draft);
    table.session.open = false;
    entry.writes.push({ type: "card", doc: "" });
    const returned = giveBack(table, THE_GM, handOf(table, GM));
    return { type: "endSession", amount: table.session.number, ...lapsed, returned };
  },
  undo: {
    reach: "session",
    touches: () => ({ changes: [SESSION], needs: [SESSION, PLAY, handKey(GM)] }),
    takeBack(draft, entry) {
      draft.table.session.open = true;
      unlapse(draft, entry);
    },
  },
});
