import type { Decided } from "../model/context";
import { maybeId, text } from "../model/fields";
import { allOf, entryKey, isUndone } from "../model/history";
import { deedKey, renamedKey } from "../model/keys";
import { deedNamed, deedOf } from "../pouch/stock";
import { command } from "./shared/command";

/** Gives a deed another name. `holder` picks among namesakes. */
export const renameDeed = command({
  type: "renameDeed",
  fields: { deed: text, to: text, holder: maybeId },
  needsShards: true,
  decide({ table, entry, history }, { deed: was, to, holder }): Decided {
    const deed = deedNamed(table, was, holder);
    const text = to.trim();
    if (!deed) return "invalid:deed";
    if (to && !text) return "invalid:name";
    if (text === was) return "no-effect";
    deed.name = text;
    // The line and the card that told of the deed follow its name.
    const told = allOf(history).findLast(
      (one) => one.type === "addMiraculous" && !isUndone(history, one.id) && deedOf(history, one) === was,
    );
    if (told) entry.touches.push(entryKey(told.id));
    return { type: "renameDeed", text, was, deedHolder: deed.holder, message: told?.id };
  },
  undo: {
    reach: "next-session",
    ifUsed: () => "shard-drawn",
    touches: ({ was, text }) => ({ changes: [deedKey(was), deedKey(text), renamedKey(text)], needs: [deedKey(was)] }),
    takeBack({ table }, { was, text, deedHolder }) {
      const deed = deedNamed(table, text, deedHolder);
      if (deed) deed.name = was;
    },
  },
});
