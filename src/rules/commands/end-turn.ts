import { extraTurns } from "../combat/turns";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { entryKey } from "../model/history";
import { controls } from "../sides";
import { command } from "./shared/command";

/** Ends the innermost extra turn, and so hands back to whoever it interrupted. */
export const endTurn = command({
  type: "endTurn",
  fields: { id },
  anyone: true,
  decide(draft, { id }): Decided {
    const { table, entry, world } = draft;
    const turn = table.lastingEffects.find((lasting) => lasting.id === id && lasting.effect === "extraTurn");
    const encounter = world.encounter(turn?.stamp?.combat ?? "");
    if (!turn || !encounter) return "invalid:entry";
    if (!controls(draft, world.creature(turn.who.id))) return "not-allowed";
    if (extraTurns(table, encounter).at(-1) !== turn) return "not-your-turn";
    turn.ended = true;
    entry.touches.push(entryKey(id));
    return { type: "endTurn", who: turn.who };
  },
  undo: { reach: "never" },
});
