import * as v from "valibot";
import { writeRecord } from "../hero/backup";
import { eventsOf, heroWrite } from "../hero/hero";
import type { Decided } from "../model/context";
import { flag, id, maybeId, text } from "../model/fields";
import { entryKey } from "../model/history";
import { injuriesKey, RECORDS } from "../model/keys";
import { command } from "./shared/command";

/** Writes, rewrites or removes a lasting injury. */
export const injury = command({
  type: "injury",
  fields: { actor: id, id: maybeId, text: v.optional(text), cure: v.optional(text), remove: flag },
  needsRecord: true,
  decide(draft, { id, text, cure, remove }, creature): Decided {
    const { entry } = draft;
    const old = eventsOf(creature)
      .filter((event) => event.type === "injury")
      .find((event) => event.id === id);
    if ((id ?? remove) && !old) return "invalid:entry";
    const base = old ?? { type: "injury", id: entry.id, text: "", cure: "" };
    const next = { ...base, text: text?.trim() ?? base.text, cure: cure?.trim() ?? base.cure };
    // Undoing what made an injury, or one change to it, also undoes the changes since.
    entry.touches.push(entryKey(next.id), `injury:${next.id}`);
    writeRecord(draft, heroWrite(creature, remove ? [] : [next], old && [old]));
    return { type: "injury", who: creature.home, text: next.text, mode: remove ? "healed" : undefined };
  },
  undo: { reach: "next-session", touches: ({ who }) => ({ changes: [injuriesKey(who.id)], needs: [RECORDS] }) },
});
