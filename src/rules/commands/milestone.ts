import { noteHero, writeRecord } from "../hero/backup";
import { basisOf, eventsAfter, heroOf, knownOf, milestonesAt, pointCap } from "../hero/hero";
import { redatings } from "../hero/mistyped-levels";
import { heroAfter, highestLevelWith } from "../hero/points";
import type { Decided, Draft } from "../model/context";
import type { EntryOf } from "../model/entry";
import { id, whole } from "../model/fields";
import type { Known } from "../model/table";
import type { Creature } from "../model/world";
import { command } from "./shared/command";

type Mode = EntryOf<"milestone">["mode"];

function modeOf(draft: Draft, creature: Creature, gained: number, points: number): Mode {
  if (heroOf(draft, creature).mythic) return "mythic";
  if (gained) return "gain";
  // No gain below the cap means that the milestone was paid before, so this only puts a level back.
  return points >= pointCap(draft.table) ? "cap" : "back";
}

/** Deletes the announcements of milestones that the character is no longer past. */
function withdrawCards({ entry }: Draft, known: Known): void {
  const withdrawn = known.cards.filter(({ from }) => from >= known.at);
  known.cards = known.cards.filter((card) => !withdrawn.includes(card));
  for (const { id } of withdrawn) {
    entry.writes.push({ type: "child", doc: "", name: "ChatMessage", data: { _id: id }, remove: true });
  }
}

/** Announces the milestones that a change of level has passed. The points need no write of their own. */
export const milestone = command({
  type: "milestone",
  fields: { actor: id, from: whole() },
  needsRecord: true,
  decide(draft, request, creature): Decided {
    const { table, entry } = draft;
    const from = knownOf(table, creature.home.id)?.at ?? request.from;
    const to = milestonesAt(creature.vitals.level, table);
    if (to === from) return "no-effect";

    for (const write of redatings(table, creature, from, to)) writeRecord(draft, write);
    const known = noteHero(draft, creature);
    known.at = to;
    if (from < to) known.from = from;
    const basis = basisOf(table, creature);
    // Only the count of milestones before is known, so it is taken for the highest level that has that count.
    const level = highestLevelWith(basis.rules, from);
    const before = heroAfter(eventsAfter(entry.writes, creature), { ...basis, level });
    const amount = known.points - before.owned;
    const mode = to < from ? "back" : modeOf(draft, creature, amount, known.points);
    if (mode === "gain" || mode === "cap") {
      known.cards.push({ id: entry.id, from });
      entry.writes.push({ type: "card", doc: "" });
    }
    withdrawCards(draft, known);
    return { type: "milestone", who: creature.home, amount, mode };
  },
});
