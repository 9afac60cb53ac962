import type { CommandOf } from "../commands";
import type { Decided, Draft } from "../context";
import { entryKey, isUndone, lockKey, standing } from "../ledger/history";
import { controls } from "../sides";
import type { Creature } from "../world";
import { extraTurns, isLocked } from "./turns";

/** Ends the innermost extra turn, and so hands back to whoever it interrupted. */
export function endTurn(draft: Draft, { id }: CommandOf<"endTurn">): Decided {
  const { table, entry, world } = draft;
  const turn = table.lastingEffects.find((lasting) => lasting.id === id && lasting.effect === "extraTurn");
  const encounter = world.encounter(turn?.stamp?.combat ?? "");
  if (!turn || !encounter) return "invalid:entry";
  if (!controls(draft, world.creature(turn.who.id))) return "not-allowed";
  if (extraTurns(table, encounter).at(-1) !== turn) return "not-your-turn";
  turn.ended = true;
  entry.touches.push(entryKey(id));
  return { type: "endTurn", who: turn.who };
}

/** Records the GM's ruling that a Stride took its user out of the range of what it interrupted. */
export function outOfRange({ entry, history }: Draft, { id }: CommandOf<"outOfRange">): Decided {
  const use = history.get(id);
  if (use?.type !== "use" || use.mode !== "interrupt" || isUndone(history, id)) return "invalid:entry";
  if (standing(history, entryKey(id), "outOfRange").length) return "no-effect";
  entry.touches.push(entryKey(id));
  return { type: "outOfRange", who: use.ally ?? use.who, audience: use.audience };
}

/** Lifts a creature's locks at the GM's word. */
export function unlock({ table, entry }: Draft, _: unknown, { who, fight }: Creature): Decided {
  if (!fight) return "no-effect";
  const { id: doc, clock } = fight.fighter;
  for (const lock of ["shard", "hero"] as const) {
    if (!isLocked(table, fight, lock)) continue;
    entry.touches.push(lockKey(lock, doc));
    entry.writes.push({ type: "lock", doc, lock, to: null, from: clock[lock] });
  }
  if (!entry.writes.length) return "no-effect";
  // After the tracker was set back by whole rounds, the next lock would otherwise last until it caught up.
  const { round } = fight.encounter;
  if (clock.round > round) entry.writes.push({ type: "lock", doc, lock: "round", to: round, from: clock.round });
  return { type: "unlock", who };
}
