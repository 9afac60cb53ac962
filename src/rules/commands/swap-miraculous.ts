import type { Decided } from "../model/context";
import { isDeal } from "../model/entry";
import { GM, tier } from "../model/fields";
import { entryKey, standing } from "../model/history";
import { SESSION, SWAP } from "../model/keys";
import { tally } from "../model/shards";
import { handOf, move, pouchOf, THE_GM } from "../pouch/pouch";
import { noteDrained, returnUntradable } from "../pouch/session";
import { command } from "./shared/command";

/** The GM trades a Miraculous shard for a lower one from the pouch. */
export const swapMiraculous = command({
  type: "swapMiraculous",
  fields: { tier },
  needsShards: true,
  decide(draft, { tier }): Decided {
    const { table, entry, history } = draft;
    if (tier === "miraculous") return "gm-miraculous";
    if (!handOf(table, GM).miraculous) return "no-swap";
    const trade = pouchOf(table)[tier] ? [move(table, THE_GM, { ...tally([tier]), miraculous: -1 })] : [];
    const moves = [...trade, ...returnUntradable(table)];
    noteDrained(draft);
    // The card of the deal that brought the shard finds its trades by the last of these.
    const session = entryKey(table.session.id);
    const lateDeal = standing(history, session).findLast(isDeal);
    entry.touches.push(session, ...(lateDeal ? [entryKey(lateDeal.id)] : []));
    return moves.length ? { type: "swapMiraculous", moves } : "pouch-short";
  },
  undo: { reach: "session", touches: () => ({ needs: [SESSION, SWAP] }) },
});
