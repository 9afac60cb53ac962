import type { Decided } from "../model/context";
import { text } from "../model/fields";
import { deedKey } from "../model/keys";
import { applyRestock, deedsInPouch, oneFor, reverseOf } from "../pouch/stock";
import { command } from "./shared/command";

/** Takes a deed's shard out of the game. It must be in the pouch. */
export const removeDeed = command({
  type: "removeDeed",
  fields: { deed: text },
  needsShards: true,
  decide({ table }, { deed }): Decided {
    if (!table.deeds.some(({ name }) => name === deed)) return "invalid:deed";
    if (!deedsInPouch(table).includes(deed)) return "shard-drawn";
    const restock = reverseOf(oneFor(deed));
    applyRestock(table, restock);
    return { type: "removeDeed", text: deed, restock };
  },
  undo: { reach: "next-session", touches: ({ text }) => ({ needs: [deedKey(text)] }) },
});
