import type { Decided } from "../model/context";
import { maybeId, text } from "../model/fields";
import { deedKey } from "../model/keys";
import { deedNamed } from "../pouch/stock";
import { command } from "./shared/command";

/** Gives a deed another name. `holder` picks among namesakes. */
export const renameDeed = command({
  type: "renameDeed",
  fields: { deed: text, to: text, holder: maybeId },
  needsShards: true,
  decide({ table }, { deed: was, to, holder }): Decided {
    const deed = deedNamed(table, was, holder);
    const text = to.trim();
    if (!deed) return "invalid:deed";
    if (text === was) return "no-effect";
    deed.name = text;
    return { type: "renameDeed", text, was, deedHolder: deed.holder };
  },
  undo: {
    reach: "next-session",
    touches: ({ was, text }) => ({ changes: [was, text].map(deedKey), needs: [deedKey(was)] }),
    takeBack({ table }, { was, text, deedHolder }) {
      const deed = deedNamed(table, text, deedHolder);
      if (deed) deed.name = was;
    },
  },
});
