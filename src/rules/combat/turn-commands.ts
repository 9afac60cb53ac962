import type { CommandOf } from "../commands";
import type { Decided, Draft } from "../model/context";
import { entryKey, isUndone, standing } from "../model/history";
import { controls } from "../sides";
import { extraTurns } from "./turns";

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
