import { mayBeDead } from "../effects/shared/rescue";
import { writeRecord } from "../hero/backup";
import { eventsOf, heroOf, heroWrite } from "../hero/hero";
import type { Decided } from "../model/context";
import { id } from "../model/fields";
import { command } from "./shared/command";
import { GIVES_BACK } from "./shared/reversal";

/** A night's rest: the day's mythic uses return. */
export const rest = command({
  type: "rest",
  fields: { actor: id },
  anyone: true,
  needsRecord: true,
  decide(draft, _, creature): Decided {
    if (mayBeDead(creature.vitals)) return "cannot-act";
    const { mythic } = heroOf(draft, creature);
    if (!mythic) return "not-mythic";
    if (mythic.left === mythic.perDay) return "no-effect";
    const expended = eventsOf(creature).filter(({ type }) => type === "expend");
    writeRecord(draft, heroWrite(creature, [], expended));
    if (!creature.home.secret) draft.entry.writes.push({ type: "card", doc: "" });
    return { type: "rest", who: creature.home };
  },
  undo: { reach: "next-session", ...GIVES_BACK },
});
