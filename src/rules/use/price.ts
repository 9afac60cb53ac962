import type { Context, Draft, Verdict } from "../context";
import type { Effect, Offer } from "../effects/effect";
import { EFFECTS, sameCurrency } from "../effects";
import { eventsOf, heroOf, heroWrite, milestonesAt } from "../hero/hero";
import { entryKey, lockKey, standing } from "../ledger/history";
import { grantOf } from "../combat/lasting-effects";
import { giveBack, handOf, removeDeeds, unreserved } from "../pouch/pouch";
import { type Entry } from "../ledger/entry";
import { type Armed, GM } from "../records";
import { payments, type Shards, tally, type Tier } from "../pouch/shards";
import { same } from "../sides";
import type { HeroEvent } from "../ledger/writes";
import { isLocked, type Lock, lockCount } from "../combat/turns";

/** The armed effects that a use takes the place of: its payer's, in the same currency (B3). */
export const displaced = ({ table, world }: Context, { payer, use, grant }: Offer): Armed[] =>
  table.armed.filter(
    (armed) => !grant && sameCurrency(armed.effect, use.effect) && same(payer, world.creature(armed.who.id)),
  );

/** The shards that a use can draw on: not those reserved for other creatures, nor a GM's Miraculous one (S8). */
function purse(context: Context, offer: Offer): Shards {
  const { table } = context;
  const { id } = offer.holder;
  const own = displaced(context, offer);
  const others = table.armed.filter((armed) => !own.includes(armed));
  const shards = unreserved(table, id, others);
  return id === GM ? { ...shards, miraculous: 0 } : shards;
}

/** A granted effect and a payment made only of Miraculous shards ignore predestination (S18). */
export const defiesFate = (pay: Tier[]): boolean => pay.every((tier) => tier === "miraculous");

function priceShards(offer: Offer, context: Context, tier: Tier): Verdict {
  const { use, payer, beneficiary, predestined } = offer;
  const own = same(payer, beneficiary);
  const grant = own && tier === "major" ? grantOf(context, payer) : undefined;
  const ways = [...(grant ? [[]] : []), ...payments(purse(context, offer), tier, own ? 1 : 2)];
  const asked = use.pay && String(use.pay.toSorted());
  const chosen = asked === undefined ? ways : ways.filter((way) => String(way.toSorted()) === asked);
  const works = (way: Tier[]): boolean => !predestined || defiesFate(way);
  const pay = chosen.find(works);
  // A grant needs no lock, but paying instead of it does.
  offer.ways = grant && checkLock(offer, context) ? [[]] : ways.filter(works);
  offer.pay = pay ?? chosen[0] ?? Array<Tier>(own ? 1 : 2).fill(tier);
  if (pay && !pay.length) offer.grant = grant;
  if (!pay) return chosen.length ? "predestined" : "cannot-pay";
  return undefined;
}

function pricePoints({ effect, payer, use }: Offer, context: Context): Verdict {
  const { available, mythic } = heroOf(context, payer);
  if (payer.hero === "damaged") return "damaged";
  if (effect.currency === "expend" && !mythic) return "not-mythic";
  if (effect.currency === "spend" && mythic) return "mythic";
  return use.pay?.length || (mythic?.left ?? available) < (effect.points ?? 1) ? "cannot-pay" : undefined;
}

/** Finds the cheapest payment that works, or checks the one asked for (S17). */
export const price = (offer: Offer, context: Context): Verdict =>
  offer.effect.tier ? priceShards(offer, context, offer.effect.tier) : pricePoints(offer, context);

/** The lock that an effect needs and sets, if any (S12, H4). A granted one has none (S36). */
function lockOf({ settings }: Context, { tier, action }: Effect, granted: unknown): Lock | undefined {
  if (granted) return undefined;
  return tier ? "shard" : action === "immediate" && settings.immediateLock ? "hero" : undefined;
}

/** In an encounter the combatant is locked; outside one, each holder has one use a roll (S13). */
export function checkLock({ effect, grant, payer, holder, roll, damage }: Offer, context: Context): Verdict {
  const lock = lockOf(context, effect, grant);
  if (!lock) return undefined;
  if (payer.fight) return isLocked(context.table, payer.fight, lock) ? "locked" : undefined;
  const source = roll ?? damage;
  const locks = (use: Entry): boolean => {
    const used = use.holder === holder.id && use.index === source?.index && use.effect;
    // A card's d20s and its damage rolls are numbered apart.
    return !!used && (EFFECTS[used].on === "damage") === !roll && lockOf(context, EFFECTS[used], use.grants) === lock;
  };
  return source && standing(context.history, source.message, "use").some(locks) ? "locked" : undefined;
}

export function setLock({ effect, grant, payer: { fight } }: Offer, draft: Draft): void {
  const lock = lockOf(draft, effect, grant);
  if (!lock || !fight) return;
  const { id, clock } = fight.fighter;
  draft.entry.touches.push(lockKey(lock, id));
  draft.entry.writes.push({ type: "lock", doc: id, lock, to: lockCount(draft.table, fight, lock), from: clock[lock] });
}

/** Every shard that a use takes from the hand: `wardDeath` takes them all (S28). */
export const shardsTaken = ({ use, holder, pay }: Offer, { table }: Context): Shards =>
  use.effect === "wardDeath" ? handOf(table, holder.id) : tally(pay);

function payShards(offer: Offer, draft: Draft): void {
  const { table, entry } = draft;
  const { pay, grant, effect, holder } = offer;
  entry.pay = pay;
  entry.moves = giveBack(table, holder, shardsTaken(offer, draft));
  if (effect.tier === "miraculous") removeDeeds(table, (entry.destroyed = entry.moves[0]?.deeds ?? []));
  if (!grant) return;
  table.lastingEffects = table.lastingEffects.filter((lasting) => lasting !== grant);
  entry.grants = [grant];
  entry.touches.push(entryKey(grant.id));
}

function payPoints({ effect, payer, use }: Offer, draft: Draft): void {
  const { entry, table } = draft;
  const { id } = entry;
  const points = (entry.points = effect.points ?? 1);
  const mythic = heroOf(draft, payer).mythic ? (entry.mythic = true) : undefined;
  // The points of someone who burned out their mythic power hang on those burns (M3, B8).
  const power = eventsOf(payer).filter((event) => event.type === "tier" || (event.type === "burn" && event.mythic));
  if (!mythic && power.at(-1)?.type === "burn") entry.touches.push(...power.map((event) => entryKey(event.id)));
  const events: HeroEvent[] = [];
  if (effect.currency === "spend") events.push({ type: "spend", id, session: table.session.id });
  else if (effect.currency === "expend") events.push({ type: "expend", id });
  else {
    const from = table.known.find((known) => known.id === payer.home.id)?.from;
    events.push({ type: "burn", id, at: milestonesAt(payer.vitals.level), from, points, effect: use.effect, mythic });
  }
  if (use.effect === "cheatDeath") {
    const hit = use.byHand ? undefined : payer.hits.at(-1);
    events.push({ type: "injury", id, text: "", cure: "", kind: hit?.kind, amount: hit?.amount });
  }
  entry.writes.push(heroWrite(payer, events));
}

/** Takes the price (S9, H3, M2). Points come first among the steps, so that no effect lands without them. */
export const charge = (offer: Offer, draft: Draft): void => (offer.effect.tier ? payShards : payPoints)(offer, draft);
