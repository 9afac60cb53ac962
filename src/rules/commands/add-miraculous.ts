import type { Decided } from "../model/context";
import { text } from "../model/fields";
import { applyRestock, oneFor } from "../pouch/stock";
import { command } from "./shared/command";

/** Puts a Miraculous shard in the pouch, named for a great deed. */
export const addMiraculous = command({
  type: "addMiraculous",
  fields: { deed: text },
  needsShards: true,
  decide({ table, entry }, { deed }): Decided {
    const text = deed.trim();
    if (deed && !text) return "invalid:name";
    const restock = oneFor(text);
    applyRestock(table, restock);
    entry.writes.push({ type: "card", doc: "" });
    return { type: "addMiraculous", text, restock };
  },
  undo: { reach: "next-session", isComplete: ({ restock }) => !!restock },
});
