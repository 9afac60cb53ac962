import { addFollowUps } from "../damage/follow-ups";
import { rangeFollowUps, rescueInRange } from "../effects/shared/range";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { entryKey, isUndone, standing } from "../model/history";
import { PLAY } from "../model/keys";
import { command } from "./shared/command";

/** Records the GM's ruling that a Stride took its user out of the range of what it interrupted, which then misses. */
export const outOfRange = command({
  type: "outOfRange",
  fields: { id },
  decide(draft, { id }): Decided {
    const { entry, history } = draft;
    const use = history.get(id);
    if (use?.type !== "use" || use.mode !== "interrupt" || isUndone(history, id)) return "invalid:entry";
    if (standing(history, entryKey(id), "outOfRange").length) return "no-effect";
    if (rescueInRange(draft, use)) return "closed";
    entry.touches.push(entryKey(id));
    addFollowUps(draft, rangeFollowUps(draft, use));
    return { type: "outOfRange", who: use.ally ?? use.who, audience: use.audience };
  },
  undo: { reach: "session", touches: () => ({ changes: [PLAY] }) },
});
