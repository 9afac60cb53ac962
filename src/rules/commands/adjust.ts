import * as v from "valibot";
import { writeRecord } from "../hero/backup";
import { burnedOf, checkHero, dateFor, eventsOf, heroOf, heroWrite, pointCap } from "../hero/hero";
import { usesAt } from "../hero/points";
import type { Decided, Draft, Refusal, Verdict } from "../model/context";
import type { EntryOf, Restock } from "../model/entry";
import { few, flag, GM, id, LIMITS, someShards, whole } from "../model/fields";
import { standing } from "../model/history";
import { allowanceKey, handKey, MIRACULOUS, ownedKey, pointsKey, ruleKey, SIDES } from "../model/keys";
import type { Move, Who } from "../model/table";
import { covers, isNothing, minus, tally, withSome } from "../model/shards";
import type { Creature } from "../model/world";
import type { HeroEvent } from "../model/writes";
import { handOf, move, pouchOf, seatOf, THE_GM } from "../pouch/pouch";
import { applyRestock, restockBy } from "../pouch/stock";
import { isOutsider } from "../sides";
import { command } from "./shared/command";
import { type Touches, whatWasUsed } from "./shared/reversal";

const Adjustment = v.strictObject({
  holder: id,
  shards: v.optional(someShards),
  heroPoints: v.optional(whole(LIMITS.points)),
  mythicTier: v.optional(whole(10)),
  mythicBurned: v.optional(whole(22)),
});
type Adjustment = v.InferOutput<typeof Adjustment>;

/** What an adjustment adds to a hand, or why it cannot. */
function handChange(
  { table, world, settings }: Draft,
  { holder, shards }: Adjustment,
): Pick<Move, "who" | "by"> | Refusal {
  const creature = world.creature(holder);
  const who = holder === GM ? THE_GM : (creature?.home ?? seatOf(table, holder)?.who);
  if (!who) return "invalid:actor";
  if (!shards) return { who, by: tally() };
  if (!settings.shards) return "rules-off";
  if (isOutsider(table, creature) && !isNothing(shards)) return "invalid:holder";
  const hand = handOf(table, who.id);
  const by = minus(withSome(hand, shards), hand);
  return who.id === GM && by.miraculous > 0 ? "gm-miraculous" : { who, by };
}

/** Sets a character's mythic power, then their points, with the milestones so far counted as paid. */
function adjustHero(draft: Draft, creature: Creature | undefined, change: Adjustment): Verdict {
  const { heroPoints, mythicTier, mythicBurned } = change;
  if ((heroPoints ?? mythicTier ?? mythicBurned) === undefined) return undefined;
  const refusal = checkHero(draft, creature);
  if (refusal || !creature) return refusal;
  const { table, entry } = draft;
  const now = heroOf(draft, creature);
  const tierNow = now.mythic?.tier ?? 0;
  const tier = mythicTier ?? tierNow;
  if (!tier && mythicBurned) return "not-mythic";
  if (tier && (mythicBurned ?? burnedOf(now.mythic)) >= usesAt(tier)) return "invalid:tier";
  if (tier && heroPoints) return "mythic";
  if ((heroPoints ?? 0) > Math.max(now.owned, pointCap(table))) return "invalid:points";

  const when = dateFor(draft, creature);
  const changesPower = tier !== tierNow || (tier > 0 && mythicBurned !== undefined);
  const events: HeroEvent[] = changesPower ? [{ type: "tier", ...when, tier, burned: mythicBurned }] : [];
  const { owned } = heroOf(draft, creature, [...eventsOf(creature), ...events]);
  if (!tier && heroPoints !== undefined) events.push({ type: "award", ...when, points: heroPoints - owned });
  // A new tier is the same whatever was used before it.
  const isTierAlone = changesPower && (mythicBurned ?? heroPoints) === undefined;
  if (!isTierAlone) entry.touches.push(pointsKey(creature.home.id));
  if (events.length) writeRecord(draft, heroWrite(creature, events));
  return undefined;
}

/** An ascension or a fall from myth, which the table is told of. A mere change of tier is neither, nor is a secret. */
function mythicChangeOf(
  draft: Draft,
  { holder, mythicTier: tier }: Adjustment,
): { who: Who; tier: number } | undefined {
  const creature = draft.world.creature(holder);
  if (tier === undefined || !creature || creature.home.secret) return undefined;
  return !!heroOf(draft, creature).mythic === tier > 0 ? undefined : { who: creature.home, tier };
}

/** A Miraculous shard that came into the game by being typed into a hand leaves it when it is typed out again. */
function removeTyped({ table, history }: Draft, moves: Move[]): Restock | undefined {
  const nameless = ({ by, deeds = [] }: Move): number =>
    Math.sign(by.miraculous) * deeds.filter((name) => !name).length;
  const returned = -moves.reduce((sum, one) => sum + nameless(one), 0);
  const edits = returned > 0 ? standing(history, MIRACULOUS, "adjust") : [];
  const typed = edits.reduce((sum, { restock }) => sum + (restock?.by.miraculous ?? 0), 0);
  const count = Math.min(returned, typed);
  if (count <= 0) return undefined;
  const restock = { by: { ...tally(), miraculous: -count }, added: [], removed: Array<string>(count).fill("") };
  applyRestock(table, restock);
  return restock;
}

/** An edit gives new values, not differences, so it depends on all that changed the old ones. */
function touches({ moves = [], heroes = [] }: EntryOf<"adjust">): Touches {
  const allowances = heroes.map(({ who }) => allowanceKey(who.id));
  return {
    changes: [...allowances, ...heroes.flatMap(({ who }) => [pointsKey(who.id), ownedKey(who.id)])],
    needs: [
      ...(moves.length ? [SIDES, ...moves.map(({ who }) => handKey(who.id))] : []),
      ...(heroes.length ? [ruleKey("heroPoints"), ...allowances] : []),
    ],
  };
}

/** The GM's own edits, all or none. Only the fields given change, so nobody's use in between is overwritten. */
export const adjust = command({
  type: "adjust",
  fields: {
    changes: few(Adjustment),
    /** Miraculous shards that the pouch lacks are added to the stock, as for a campaign that was played on paper. */
    grow: flag,
  },
  decide(draft, { changes, grow }): Decided {
    const { table, world } = draft;
    const holders = new Set(changes.map(({ holder }) => world.creature(holder)?.home.id ?? holder));
    if (holders.size < changes.length) return "invalid:seats";
    const hands: Pick<Move, "who" | "by">[] = [];
    for (const change of changes) {
      const hand = handChange(draft, change);
      if (typeof hand === "string") return hand;
      const refusal = adjustHero(draft, world.creature(change.holder), change);
      if (refusal) return refusal;
      if (change.shards) draft.entry.touches.push(handKey(hand.who.id));
      if (!isNothing(hand.by)) hands.push(hand);
    }
    const lacking = hands.reduce((sum, { by }) => sum + by.miraculous, 0) - pouchOf(table).miraculous;
    const grown = grow && lacking > 0 ? restockBy(table, { ...tally(), miraculous: lacking }) : undefined;
    if (grow && hands.some(({ by }) => by.miraculous)) draft.entry.touches.push(MIRACULOUS);
    // Hands that give up Miraculous shards go first, so that their deeds are in the pouch for the others.
    const moves = hands
      .toSorted((a, b) => a.by.miraculous - b.by.miraculous)
      .map(({ who, by }) => move(table, who, by));
    if (!covers(pouchOf(table))) return "pouch-short";
    const restock = grown ?? (grow ? removeTyped(draft, moves) : undefined);
    const mythicChanges = changes.flatMap((change) => mythicChangeOf(draft, change) ?? []);
    if (mythicChanges.length) draft.entry.writes.push({ type: "card", doc: "" });
    return {
      type: "adjust",
      moves: moves.length ? moves : undefined,
      restock,
      ...(mythicChanges.length > 0 && { mythicChanges }),
    };
  },
  undo: { reach: "next-session", ifUsed: whatWasUsed, touches },
});
