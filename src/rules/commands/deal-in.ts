import type { Decided } from "../model/context";
import { GM, id } from "../model/fields";
import { entryKey } from "../model/history";
import { handOf } from "../pouch/pouch";
import { seatAndDeal } from "../pouch/session";
import { command } from "./shared/command";
import { LATE_DEAL } from "./shared/reversal";

/** Seats a latecomer, once a session. */
export const dealIn = command({
  type: "dealIn",
  fields: { actor: id },
  decide(draft, _, creature): Decided {
    const { table, entry, settings } = draft;
    const { home, player } = creature;
    if (!table.session.open) return "no-session";
    if (table.session.seats.some((seat) => seat.id === home.id || (player && seat.player === player))) {
      return "already-seated";
    }
    if (settings.shards && handOf(table, GM).miraculous) return "swap-pending";
    entry.touches.push(entryKey(table.session.id));
    return { type: "dealIn", who: home, moves: seatAndDeal(draft, [creature], 0) };
  },
  undo: {
    ...LATE_DEAL,
    takeBack({ table: { session } }, { who }) {
      session.seats = session.seats.filter(({ id }) => id !== who.id);
    },
  },
});
