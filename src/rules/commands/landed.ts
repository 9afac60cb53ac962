import { carries } from "../damage/reductions";
import { bodyAfter, changeHits, changeOf, hitWrites } from "../damage/change-hits";
import { reductionTerms, unrecordedHit } from "../damage/reductions";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { entryKey, hitKey } from "../model/history";
import { command } from "./shared/command";

/** Records a hit that a reduction was waiting for, and reduces it if the client that applied it had not heard in time. */
export const landed = command({
  type: "landed",
  fields: { id },
  decide(draft, { id }): Decided {
    const { table, entry, world, history } = draft;
    const pending = table.pendingReductions.find((reduction) => reduction.id === id);
    const use = history.get(id);
    const victim = pending && world.creature(pending.victim);
    if (!pending || !victim || use?.type !== "use") return "invalid:entry";
    const hit = unrecordedHit(draft, pending);
    if (!hit) return "no-hit";
    entry.touches.push(entryKey(id), hitKey(hit.id));
    const reduction = reductionTerms(draft, pending, world.damage(hit.message ?? "", hit.index ?? 0));
    const body = {
      effect: pending.effect,
      who: victim.who,
      holder: use.holder,
      audience: use.audience,
      amount: hit.amount,
    };
    if (!carries(hit, id)) {
      changeHits(draft, victim, [changeOf(hit, { reduction })]);
      return { type: "landed", ...body };
    }
    const { writes } = hitWrites(victim.who.id, bodyAfter(victim), [{ hit: hit.id, to: {}, from: { reduction } }]);
    return { type: "landed", ...body, undo: writes.map((write) => ({ ...write, found: undefined })) };
  },
  undo: { reach: "never" },
});
