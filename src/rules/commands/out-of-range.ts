import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { entryKey, isUndone, standing } from "../model/history";
import { command } from "./shared/command";

/** Records the GM's ruling that a Stride took its user out of the range of what it interrupted. */
export const outOfRange = command({
  type: "outOfRange",
  fields: { id },
  decide({ entry, history }, { id }): Decided {
    const use = history.get(id);
    if (use?.type !== "use" || use.mode !== "interrupt" || isUndone(history, id)) return "invalid:entry";
    if (standing(history, entryKey(id), "outOfRange").length) return "no-effect";
    entry.touches.push(entryKey(id));
    return { type: "outOfRange", who: use.ally ?? use.who, audience: use.audience };
  },
  undo: { reach: "session" },
});
