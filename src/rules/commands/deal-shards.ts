import type { Decided } from "../model/context";
import { GM } from "../model/fields";
import { entryKey } from "../model/history";
import { handKey } from "../model/keys";
import { handOf } from "../pouch/pouch";
import { deal, undealtHolders } from "../pouch/session";
import { command } from "./shared/command";
import { LATE_DEAL } from "./shared/reversal";

/** Deals to those who have not drawn, after shards were turned on in the middle of a session. */
export const dealShards = command({
  type: "dealShards",
  fields: {},
  needsShards: true,
  decide(draft): Decided {
    const { table, entry, settings, history } = draft;
    const holders = undealtHolders(table);
    if (!table.session.open) return "no-session";
    if (!holders.length) return "no-effect";
    if (handOf(table, GM).miraculous) return "swap-pending";
    const start = history.get(table.session.id);
    const gmHasDrawn = start?.type === "startSession" && start.moves.some(({ who }) => who.id === GM);
    for (const seat of table.session.seats) delete seat.undealt;
    entry.touches.push(entryKey(table.session.id), ...holders.map(({ id }) => handKey(id)));
    return { type: "dealShards", moves: deal(draft, holders, gmHasDrawn ? 0 : settings.gmDraw) };
  },
  undo: {
    ...LATE_DEAL,
    takeBack({ table }, { moves }) {
      for (const seat of table.session.seats) if (moves.some(({ who }) => who.id === seat.id)) seat.undealt = true;
    },
  },
});
