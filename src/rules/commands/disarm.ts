import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { knownArmed } from "../secrets";
import { controls } from "../sides";
import { command } from "./shared/command";

/** Cancels an armed effect, which frees its price. */
export const disarm = command({
  type: "disarm",
  fields: { id },
  anyone: true,
  decide(draft, { id }): Decided {
    const { table, world } = draft;
    const armed = knownArmed(draft).find((a) => a.id === id);
    if (!armed) return "invalid:entry";
    if (!controls(draft, world.creature(armed.who.id))) return "not-allowed";
    table.armed = table.armed.filter((a) => a !== armed);
    return { type: "disarm", effect: armed.effect, who: armed.who };
  },
});
