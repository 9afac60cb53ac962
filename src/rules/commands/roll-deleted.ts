import { hasLanded, rollOf } from "../damage/reductions";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { lockKey, standingAfter } from "../model/history";
import { isSound } from "../pouch/pouch";
import { command } from "./shared/command";
import { takeBackEntry } from "./shared/take-back";
import { use } from "./use";

/** Returns the price of a reduction whose roll was deleted before it landed. Whatever was used since stands. */
export const rollDeleted = command({
  type: "rollDeleted",
  fields: { id },
  decide(draft, { id }): Decided {
    const { table, history } = draft;
    const pending = table.pendingReductions.find((reduction) => reduction.id === id);
    const bought = history.get(id);
    if (!pending || bought?.type !== "use") return "invalid:entry";
    const victim = draft.world.creature(pending.victim);
    if (!victim || rollOf(draft, pending) || hasLanded(pending, victim)) return "no-effect";
    // A later use has set the lock anew, and keeps it.
    const locks = bought.writes.flatMap((write) => (write.type === "lock" ? lockKey(write.lock, write.doc) : []));
    const relocked = standingAfter(history, id).some(({ touches }) => touches.some((key) => locks.includes(key)));
    const writes = relocked ? [] : bought.writes.filter(({ type }) => type === "lock");
    const heroWrites = bought.writes.filter(({ type }) => type === "hero");
    const moves = takeBackEntry(draft, { ...bought, writes: [...heroWrites, ...writes] }, use.undo);
    const { effect, who, audience } = bought;
    return isSound(table)
      ? { type: "undo", of: "use", mode: "rollDeleted", effect, who, audience, moves }
      : "shard-drawn";
  },
});
