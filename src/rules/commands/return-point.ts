import { writeRecord } from "../hero/backup";
import { eventsOf, heroOf, heroWrite } from "../hero/hero";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { entryKey } from "../model/history";
import { command } from "./shared/command";
import { GIVES_BACK } from "./shared/reversal";

/** Hands back one point that was spent this session. What it bought stays. */
export const returnPoint = command({
  type: "returnPoint",
  fields: { actor: id },
  needsRecord: true,
  decide(draft, _, creature): Decided {
    const { owned, available } = heroOf(draft, creature);
    const spend = eventsOf(creature)
      .filter((event) => event.type === "spend")
      .findLast(({ session, points = 1 }) => session === draft.table.session.id && points > 0);
    if (!spend || available === owned) return "no-effect";
    draft.entry.touches.push(entryKey(spend.id), entryKey(draft.table.session.id));
    writeRecord(draft, heroWrite(creature, [{ ...spend, points: (spend.points ?? 1) - 1 }], [spend]));
    return { type: "returnPoint", who: creature.home };
  },
  undo: { reach: "session", ...GIVES_BACK },
});
