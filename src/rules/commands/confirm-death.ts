import { isFalling, settle, unsettle } from "../damage/falls";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { PLAY } from "../model/keys";
import { command } from "./shared/command";

/** Closes a fallen character's way back. */
export const confirmDeath = command({
  type: "confirmDeath",
  fields: { actor: id },
  decide(draft, _, creature): Decided {
    if (!isFalling(draft, creature)) return "not-dying";
    settle(draft, creature);
    return { type: "confirmDeath", who: creature.who };
  },
  undo: {
    reach: "next-session",
    touches: () => ({ changes: [PLAY] }),
    takeBack: ({ table }, { id }) => unsettle(table, id),
  },
});
