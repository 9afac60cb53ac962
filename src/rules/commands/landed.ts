import { missedHit } from "../damage/reductions";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { entryKey } from "../model/history";
import { command } from "./shared/command";

/** Reduces a hit whose client had not heard of the reduction in time. Naming its roll is enough for that. */
export const landed = command({
  type: "landed",
  fields: { id },
  decide(draft, { id }): Decided {
    const { table, entry, world, history } = draft;
    const pending = table.pendingReductions.find((reduction) => reduction.id === id);
    const use = history.get(id);
    const victim = pending && world.creature(pending.victim);
    if (!pending || !victim || use?.type !== "use") return "invalid:entry";
    const hit = missedHit(draft, pending);
    if (!hit) return "no-hit";
    entry.touches.push(entryKey(id));
    const { effect, holder, audience } = use;
    return { type: "landed", effect, who: victim.who, holder, audience, amount: hit.amount, ...hit.roll };
  },
  undo: { reach: "never" },
});
