import type { Decided } from "../model/context";
import { id, text } from "../model/fields";
import { entryKey } from "../model/history";
import { controls } from "../sides";
import { command } from "./shared/command";

/** Adds or replaces the story of a use. */
export const narrate = command({
  type: "narrate",
  fields: { id, text },
  anyone: true,
  decide(draft, { id, text }): Decided {
    const { entry, history, world } = draft;
    const used = history.get(id);
    if (used?.type !== "use") return "invalid:entry";
    if (!controls(draft, world.creature(used.who.id))) return "not-allowed";
    entry.touches.push(entryKey(id));
    return { type: "narrate", text: text.trim(), who: used.who, audience: used.audience, message: used.message };
  },
});
