import { absentCharacters, alteredCharacters, backupOf, noteHero, replaceRecord } from "../hero/backup";
import { applyHero, eventsOf, heroWrite } from "../hero/hero";
import type { Decided, Draft } from "../model/context";
import type { EntryOf, PassedHand } from "../model/entry";
import { id, maybeId } from "../model/fields";
import { entryKey } from "../model/history";
import { allowanceKey, handKey, injuriesKey, pointsKey, RECORDS, ruleKey } from "../model/keys";
import { copyOf } from "../model/table";
import type { Creature } from "../model/world";
import type { HeroEvent } from "../model/writes";
import { passedKeys, passHand, restoreSeat } from "../pouch/pass-hand";
import { seatOf } from "../pouch/pouch";
import { command } from "./shared/command";
import { type Touches, whatWasUsed } from "./shared/reversal";

/** Makes both an actor's record and the table's copy these events. */
function setRecord(draft: Draft, creature: Creature, events: HeroEvent[]): void {
  replaceRecord(draft, creature, events);
  noteHero(draft, creature).record = events;
}

/** Gives what an absent character left behind to their successor, or lets it go. */
function succeed(draft: Draft, from: string, heir?: Creature): PassedHand | undefined {
  const { table } = draft;
  const hand = seatOf(table, from);
  const record = backupOf(table, from);
  table.known = table.known.filter(({ id }) => id !== from);
  if (heir?.hero && record.length) {
    // The older record has each change of rules already, with the level that counts.
    const own = eventsOf(heir).filter(({ type }) => type !== "rules");
    setRecord(draft, heir, applyHero(record, heroWrite(heir, own)));
  }
  return hand && passHand(table, hand, heir?.home);
}

/** The ids of the character who was restored, and of their successor. */
const bothOf = ({ who, knownBefore }: EntryOf<"restore">): string[] => [who.id, ...knownBefore.map(({ id }) => id)];

function touches(entry: EntryOf<"restore">): Touches {
  const keys = [...passedKeys(entry), ...bothOf(entry).map(pointsKey)];
  return {
    changes: [RECORDS, ...keys, ...bothOf(entry).map(allowanceKey)],
    needs: [
      entryKey(entry.session),
      ...keys,
      ...bothOf(entry).flatMap((one) => [injuriesKey(one), handKey(one)]),
      ruleKey("heroPoints"),
    ],
  };
}

/**
 * Settles a character whose actor was altered or deleted. With `to`, that actor gets what the table has kept of them.
 * Without, the table forgets it: an altered actor stays as it is, and a deleted one's shards return to the pouch.
 */
export const restore = command({
  type: "restore",
  fields: { from: id, to: maybeId },
  decide(draft, { from, to }): Decided {
    const { table, world } = draft;
    const heir = to === undefined ? undefined : world.creature(to);
    if (to && !heir) return "invalid:actor";
    if (heir?.hero === "damaged") return "damaged";
    const knownBefore = copyOf(table.known.filter(({ id }) => id === from || id === to));
    const body = { type: "restore", knownBefore, mode: heir ? undefined : "forgotten" } as const;

    const absent = absentCharacters(draft).find(({ id }) => id === from);
    if (absent) {
      if (heir && !heir.hero && backupOf(table, from).length) return "invalid:hero";
      return { ...body, who: heir?.home ?? absent, moves: [], ...succeed(draft, from, heir) };
    }
    const altered = alteredCharacters(draft).find(({ home }) => home.id === from);
    if (!altered) return "no-effect";
    if (heir && heir.home.id !== from) return "invalid:actor";
    setRecord(draft, altered, heir ? backupOf(table, from) : eventsOf(altered));
    return { ...body, who: altered.home, moves: [] };
  },
  undo: {
    reach: "next-session",
    ifUsed: whatWasUsed,
    touches,
    takeBack({ table }, entry) {
      restoreSeat(table, entry);
      table.known = [...table.known.filter(({ id }) => !bothOf(entry).includes(id)), ...entry.knownBefore];
    },
  },
});
