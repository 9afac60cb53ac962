import { grantOf } from "../combat/lasting-effects";
import { sameCurrency } from "../effects";
import { heroOf } from "../hero/hero";
import type { Context, Verdict } from "../model/context";
import { GM } from "../model/fields";
import type { Offer } from "../model/offer";
import type { Armed } from "../model/table";
import { rulesOf } from "../model/rule-set";
import { payments, type Shards, tally, type Tier } from "../model/shards";
import { handOf, unreserved } from "../pouch/pouch";
import { countsAsSelf, same } from "../sides";
import { checkLock } from "./lock";

/** The armed effects that a use takes the place of: its payer's, in the same currency. */
export const displaced = ({ table, world }: Context, { payer, use, grant }: Offer): Armed[] =>
  table.armed.filter(
    (armed) => !grant && sameCurrency(armed.effect, use.effect) && same(payer, world.creature(armed.who.id)),
  );

/** The shards that a use can draw on: not those reserved for other creatures, nor one that the GM has yet to trade. */
function spendable(context: Context, offer: Offer): Shards {
  const { table } = context;
  const { id } = offer.holder;
  const own = displaced(context, offer);
  const others = table.armed.filter((armed) => !own.includes(armed));
  const shards = unreserved(table, id, others);
  return id === GM ? { ...shards, miraculous: 0 } : shards;
}

/** A free effect, and a payment made only of Miraculous shards, ignore predestination. */
export const defiesFate = (pay: Tier[]): boolean => pay.every((tier) => tier === "miraculous");

/** An effect takes one shard, or a pair when it is for an ally. */
const shardsNeeded = ({ effect, payer, beneficiary }: Offer, { table }: Context): 1 | 2 =>
  countsAsSelf(table, effect, payer, beneficiary) || !rulesOf(table).allyPair ? 1 : 2;

const isSamePayment = (a: Tier[], b: Tier[]): boolean => String(a.toSorted()) === String(b.toSorted());

function priceShards(offer: Offer, context: Context, tier: Tier): Verdict {
  const { use, effect, payer, beneficiary, predestined } = offer;
  const needed = shardsNeeded(offer, context);
  const canBeFree = tier === "major" && !effect.grants && same(payer, beneficiary);
  const grant = canBeFree ? grantOf(context, payer) : undefined;
  const affordable = [...(grant ? [[]] : []), ...payments(spendable(context, offer), tier, needed)];
  const wanted = affordable.filter((way) => isSamePayment(way, use.pay ?? way));
  const works = (way: Tier[]): boolean => predestined !== "seen" || defiesFate(way);
  const pay = wanted.find(works);
  // A free effect needs no lock, but paying in its place does.
  offer.ways = grant && checkLock(offer, context) ? [[]] : affordable.filter(works);
  offer.pay = pay ?? wanted[0] ?? Array<Tier>(needed).fill(tier);
  if (pay?.length === 0) offer.grant = grant;
  if (pay) return undefined;
  return wanted.length ? "predestined" : "cannot-pay";
}

function pricePoints({ effect, payer, use }: Offer, context: Context): Verdict {
  const { available, mythic } = heroOf(context, payer);
  if (payer.hero === "damaged") return "damaged";
  if (effect.currency === "expend" && !mythic) return "not-mythic";
  if (effect.currency === "spend" && mythic) return "mythic";
  return use.pay?.length || (mythic?.left ?? available) < (effect.points ?? 1) ? "cannot-pay" : undefined;
}

/** Finds the cheapest payment that works, or checks the one asked for. */
export const price = (offer: Offer, context: Context): Verdict =>
  offer.effect.tier ? priceShards(offer, context, offer.effect.tier) : pricePoints(offer, context);

/** Every shard that a use takes from the hand. */
export const shardsTaken = ({ effect, holder, pay }: Offer, { table }: Context): Shards =>
  effect.emptiesHand ? handOf(table, holder.id) : tally(pay);
