import type { Decided } from "../model/context";
import { someShards } from "../model/fields";
import { MIRACULOUS, STOCK } from "../model/keys";
import { covers, minus, negate, withSome } from "../model/shards";
import { pouchOf } from "../pouch/pouch";
import { restockBy } from "../pouch/stock";
import { command } from "./shared/command";

/** Sets how many shards there are, in the pouch and all hands together. */
export const setStock = command({
  type: "setStock",
  fields: { stock: someShards },
  needsShards: true,
  decide({ table }, request): Decided {
    const stock = withSome(table.stock, request.stock);
    const by = minus(stock, table.stock);
    if (!covers(pouchOf(table), negate(by))) return "pouch-short";
    const restock = restockBy(table, by);
    return { type: "setStock", stock, restock, text: restock.removed.filter(Boolean).join(", ") || undefined };
  },
  undo: {
    reach: "next-session",
    isComplete: ({ restock }) => !!restock,
    // Which deeds leave depends on which are in the pouch.
    touches: ({ restock }) => ({ changes: [STOCK], needs: restock?.removed.length ? [STOCK, MIRACULOUS] : [STOCK] }),
  },
});
