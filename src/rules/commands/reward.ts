import * as v from "valibot";
import { writeRecord } from "../hero/backup";
import { checkHero, checkRoom, dateFor, heroWrite, roomForPoints } from "../hero/hero";
import type { Decided, Draft, Verdict } from "../model/context";
import type { Award, EntryOf } from "../model/entry";
import { few, id, LIMITS, text, whole } from "../model/fields";
import { allowanceKey, ownedKey, pointsKey, RECORDS, ruleKey, SESSION, SIDES, SWAP } from "../model/keys";
import type { Creature } from "../model/world";
import { draw } from "../pouch/pouch";
import { checkDraw } from "../pouch/session";
import { distinct, isOutsider } from "../sides";
import { command } from "./shared/command";
import { type Touches, whatWasUsed } from "./shared/reversal";

function checkGifts(draft: Draft, characters: Creature[], shards: number, points: number): Verdict {
  if (!characters.length || !(shards || points)) return "invalid:reward";
  if (shards && !draft.settings.shards) return "rules-off";
  if (!draft.table.session.open) return "no-session";
  if (characters.some((creature) => isOutsider(draft.table, creature))) return "invalid:holder";
  const unfit = points ? characters.map((creature) => checkHero(draft, creature)).find(Boolean) : undefined;
  return unfit ?? (shards ? checkDraw(draft, shards * characters.length) : checkRoom(draft, characters));
}

/** Gives a character as many of these points as they have room for. */
function award(draft: Draft, creature: Creature, most: number): Award {
  const points = Math.min(most, roomForPoints(draft, creature));
  if (points) writeRecord(draft, heroWrite(creature, [{ type: "award", ...dateFor(draft, creature), points }]));
  return { who: creature.home, points };
}

/** Only where the cap held somebody back does it matter what an earlier reward gave them. */
function touches({ moves, awards = [], amount }: EntryOf<"reward">): Touches {
  const idsOf = (some: Award[]): string[] => some.map(({ who }) => who.id);
  const given = idsOf(awards.filter(({ points }) => points));
  const capped = idsOf(awards.filter(({ points }) => points < amount));
  const ofPoints = [RECORDS, ruleKey("heroPoints"), ...idsOf(awards).map(ownedKey), ...capped.map(allowanceKey)];
  return {
    changes: [...given.map(allowanceKey), ...given.map(pointsKey)],
    needs: [SESSION, SIDES, ...(moves.length ? [SWAP] : []), ...(amount ? ofPoints : [])],
  };
}

/** Gives each character a blind draw, and hero points up to the cap (S38). A pouch that is short gives to nobody. */
export const reward = command({
  type: "reward",
  fields: {
    actors: few(id),
    shards: v.optional(whole(LIMITS.draw)),
    points: v.optional(whole(LIMITS.points)),
    reason: v.optional(text),
  },
  decide(draft, { actors, shards = 0, points = 0, reason }): Decided {
    const { table, entry, world, chance } = draft;
    const listed = actors.flatMap((actor) => world.creature(actor) ?? []);
    if (listed.length < actors.length) return "invalid:actor";
    const characters = distinct(listed);
    const refusal = checkGifts(draft, characters, shards, points);
    if (refusal) return refusal;

    const homes = characters.map(({ home }) => home);
    const moves = shards ? draw(table, homes, shards, chance) : [];
    const awards = points ? characters.map((creature) => award(draft, creature, points)) : undefined;
    if (shards || awards?.some(({ who, points }) => points && !who.secret))
      entry.writes.push({ type: "card", doc: "" });
    return { type: "reward", moves, awards, amount: points, text: reason?.trim() || undefined };
  },
  undo: { reach: "session", ifUsed: whatWasUsed, touches },
});
