import { isFalling, settle } from "./effects/body-effects";
import type { CommandOf } from "./commands";
import type { Draft, Verdict } from "./context";
import { burnedOf, checkHero, eventsOf, heroOf, heroWrite, milestonesAt, usesAt } from "./hero/hero";
import { lockKey } from "./ledger/history";
import { addDeeds, handOf, move, pouchOf, removeDeeds, seatOf, THE_GM } from "./pouch/pouch";
import { GM, type Who } from "./records";
import { covers, minus, negate, type Shards, shardsBy, type Tier } from "./pouch/shards";
import { isGms } from "./sides";
import type { HeroEvent } from "./ledger/writes";
import { isLocked } from "./combat/turns";
import type { Creature } from "./world";

type Adjustment = CommandOf<"adjust">["changes"][number];

const withSome = (shards: Shards, some: Partial<Record<Tier, number | undefined>>): Shards =>
  shardsBy((tier) => some[tier] ?? shards[tier]);
const unnamed = (count: number): string[] => Array<string>(Math.max(0, count)).fill("");

/** S7 */
export function addMiraculous({ table, entry }: Draft, { deed }: CommandOf<"addMiraculous">): Verdict {
  addDeeds(table, [(entry.text = deed.trim())]);
  entry.writes.push({ type: "card", doc: "" });
  return undefined;
}

export function setStock({ table, entry }: Draft, command: CommandOf<"setStock">): Verdict {
  const stock = (entry.stock = withSome(table.stock, command.stock));
  const more = minus(stock, table.stock);
  if (!covers(pouchOf(table), negate(more))) return "pouch-short";
  addDeeds(table, unnamed(more.miraculous));
  removeDeeds(table, unnamed(-more.miraculous));
  table.stock = { ...stock };
  return undefined;
}

function adjustShards({ table, entry }: Draft, who: Who, to: NonNullable<Adjustment["shards"]>, grow = false): Verdict {
  const hand = handOf(table, who.id);
  const by = minus(withSome(hand, to), hand);
  if (who.id === GM && by.miraculous > 0) return "gm-miraculous";
  if (grow) addDeeds(table, unnamed(by.miraculous - pouchOf(table).miraculous));
  if (Object.values(by).some(Boolean)) (entry.moves ??= []).push(move(table, who, by));
  return undefined;
}

/** Sets a character's mythic power, then their points, with the milestones so far counted as paid (M1, M4, M5). */
function adjustHero(draft: Draft, creature: Creature | undefined, change: Adjustment): Verdict {
  const { heroPoints, mythicTier, mythicBurned } = change;
  if ((heroPoints ?? mythicTier ?? mythicBurned) === undefined) return undefined;
  const refusal = checkHero(draft, creature);
  if (refusal || !creature) return refusal;
  const { id } = draft.entry;
  const at = milestonesAt(creature.vitals.level);
  const { mythic } = heroOf(draft, creature);
  const tier = mythicTier ?? mythic?.tier ?? 0;
  const burned = mythicBurned ?? burnedOf(mythic);
  if (!tier && mythicBurned) return "not-mythic";
  if (tier && burned >= usesAt(tier)) return "invalid:tier";
  if (tier && heroPoints) return "mythic";
  const add: HeroEvent[] = [];
  if (tier !== (mythic?.tier ?? 0) || (tier && mythicBurned !== undefined)) {
    add.push({ type: "tier", id, at, tier, burned: mythicBurned });
  }
  const { owned } = heroOf(draft, creature, [...eventsOf(creature), ...add]);
  if (!tier && heroPoints !== undefined) add.push({ type: "award", id, at, points: heroPoints - owned });
  if (add.length) draft.entry.writes.push(heroWrite(creature, add));
  return undefined;
}

/** The GM's own edits, all or none. Only the fields given change, so nobody's use in between is overwritten. */
export function adjust(draft: Draft, { changes, grow }: CommandOf<"adjust">): Verdict {
  const { table, world, settings } = draft;
  if (new Set(changes.map(({ holder }) => holder)).size < changes.length) return "invalid:seats";
  // Hands that give up Miraculous shards go first, so that those are in the pouch for the others.
  const gain = ({ holder, shards }: Adjustment): number => (shards?.miraculous ?? 0) - handOf(table, holder).miraculous;
  for (const change of changes.toSorted((a, b) => gain(a) - gain(b))) {
    const { holder, shards } = change;
    const creature = world.creature(holder);
    const who = holder === GM ? THE_GM : (creature?.home ?? seatOf(table, holder)?.who);
    if (!who) return "invalid:actor";
    if (shards && !settings.shards) return "rules-off";
    // A hand of its own would put it on the party's side (S14). A character may be waiting for its player.
    const outsider = creature && isGms(table, creature) && creature.side !== "party" && !creature.hero;
    if (outsider && Object.values(shards ?? {}).some(Boolean)) return "invalid:holder";
    const refusal = (shards && adjustShards(draft, who, shards, grow)) ?? adjustHero(draft, creature, change);
    if (refusal) return refusal;
  }
  return covers(pouchOf(table)) ? undefined : "pouch-short";
}

/** Gives a whole hand, and its seat, to another character; or returns it to the pouch. */
export function moveHand({ table, entry, world }: Draft, { from, to }: CommandOf<"moveHand">): Verdict {
  const hand = seatOf(table, from);
  const heir = to === undefined ? undefined : world.creature(to)?.home;
  if (!hand || from === GM || (to && !heir) || heir?.id === from) return "invalid:actor";
  const { shards, who, player } = hand;
  const taken = move(table, who, negate(shards));
  entry.moves = heir ? [taken, move(table, heir, shards, taken.deeds)] : [taken];
  table.hands = table.hands.filter((other) => other !== hand);
  if (!heir) return undefined;
  const inherited = seatOf(table, heir.id);
  if (inherited) inherited.player ??= player;
  const { seats } = table.session;
  if (!seats.some(({ id }) => id === heir.id))
    Object.assign(seats.find(({ id }) => id === from) ?? {}, { id: heir.id });
  return undefined;
}

/** S13 */
export function unlock({ table, entry }: Draft, _: unknown, creature: Creature): Verdict {
  const { fight } = creature;
  if (!fight) return "no-effect";
  const { id: doc, clock } = fight.fighter;
  entry.who = creature.who;
  for (const lock of ["shard", "hero"] as const) {
    if (!isLocked(table, fight, lock)) continue;
    entry.touches.push(lockKey(lock, doc));
    entry.writes.push({ type: "lock", doc, lock, to: null, from: clock[lock] });
  }
  if (!entry.writes.length) return "no-effect";
  // After the tracker was set back by whole rounds, the next lock would otherwise last until it caught up.
  const { round } = fight.encounter;
  if (clock.round > round) entry.writes.push({ type: "lock", doc, lock: "round", to: round, from: clock.round });
  return undefined;
}

/** S32 */
export function confirmDeath(draft: Draft, _: unknown, creature: Creature): Verdict {
  if (!isFalling(draft, creature)) return "not-dying";
  draft.entry.who = creature.who;
  settle(draft, creature, true);
  return undefined;
}
