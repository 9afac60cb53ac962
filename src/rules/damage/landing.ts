import type { Context } from "../model/context";
import { type Hp, hpBy, type Pool, POOLS } from "../model/writes";
import type { Hit } from "../model/records";
import type { Creature, DamageRoll } from "../model/world";
import { bodyAfter } from "./change-hits";
import { struckBy } from "./follow-ups";
import { reductionTerms } from "./reductions";
import { costOf, drain, isSameHp, minus, plus, sumOf } from "./replay";
import { likelySource, reductionsOn } from "./sources";

/** An update that lowers hit points, and what the system says of it. */
export interface Loss extends Pick<Hit, "id" | "stamp" | "session" | "follows" | "message" | "index" | "kind"> {
  /** The hit points that the update would leave. */
  after: Hp;
  /** What got past saves and resistances, overkill included. */
  amount?: number;
  multiplier?: number;
  drains?: Pool[];
}

/** The pools that a loss took from: the usual ones if they explain it, or else all but those that it passed by. */
function poolsDrained(before: Hp, lost: Hp, usual: readonly Pool[]): readonly Pool[] {
  const after = minus(before, lost);
  if (isSameHp(drain(before, sumOf(lost), usual, false), after)) return usual;
  const passedBy = (pool: Pool, i: number): boolean =>
    after[pool] > 0 && POOLS.slice(i + 1).some((later) => lost[later]);
  return POOLS.filter((pool, i) => !passedBy(pool, i));
}

/** What a hit takes from the roll that the system ties it to: any reductions paid for it, and its being struck out. */
function termsOfRoll(context: Context, victim: Creature, roll: DamageRoll, multiplier = 1): Partial<Hit> {
  const reductions = reductionsOn(context, roll, victim).map((reduction) => reductionTerms(context, reduction, roll));
  return {
    // A multiplier such as 4/9 is not exact.
    applied: Math.floor(roll.total * multiplier + 1e-9),
    struck: struckBy(context, roll, victim.who.id),
    ...(reductions.length > 0 && { reductions }),
  };
}

/** What is noted of a loss that is tied to no roll. None of it changes the loss. */
function termsOfTypedLoss(context: Context, victim: Creature, amount: number, floored: boolean): Partial<Hit> {
  const { roll, fit } = likelySource(context, victim, amount, floored) ?? {};
  if (!roll) return {};
  const { message, index, total, kind } = roll;
  return { likely: { message, index, fit }, ...(fit && { kind, amount: fit === "full" ? total : amount }) };
}

/** The record of a loss, and the hit points that it leaves. Undefined where it is no hit. */
export function landHit(context: Context, victim: Creature, loss: Loss): { hit: Hit; hp: Hp } | undefined {
  const { after, amount: stated = 0, multiplier, drains, message, index = 0, kind, ...place } = loss;
  const { hp: before, floor } = bodyAfter(victim);
  const lost = hpBy((pool) => Math.max(0, before[pool] - after[pool]));
  const amount = Math.max(sumOf(lost), stated);
  if (!amount) return undefined;
  const roll = message ? context.world.damage(message, index) : undefined;
  const floored = floor && !stated && !after.value;
  const pools = poolsDrained(before, lost, drains ?? POOLS);
  const whole: Hit = {
    ...place,
    victim: victim.who.id,
    amount,
    lost,
    before,
    hp: before.value,
    state: victim.vitals.states.now,
    lethal: victim.vitals.lethal,
    ...(pools !== POOLS && { drains: [...pools] }),
    ...(message ? { message, index } : { typed: true }),
  };
  const terms = roll && termsOfRoll(context, victim, roll, multiplier);
  const hit = {
    ...whole,
    ...(message ? terms : termsOfTypedLoss(context, victim, amount, floored)),
    ...(kind && { kind }),
  };
  return { hit, hp: plus(after, sparedOf(hit, floor)) };
}

/** How much less a hit takes from each pool than its whole amount would. */
export const sparedOf = (hit: Hit, floor: boolean): Hp =>
  minus(costOf({ ...hit, struck: undefined, reductions: [] }, floor), costOf(hit, floor));

/** How many hits a creature keeps: this many of the session, and a few older ones, which tell how it fell. */
export const HITS_KEPT = { session: 50, older: 5 };

/** A creature's hits with a new one at the end, and the oldest dropped. */
export function withNewHit(hits: Hit[], hit: Hit): Hit[] {
  const current = hits.filter(({ session }) => session === hit.session).length + 1;
  return [...hits, hit].slice(-Math.min(HITS_KEPT.session, Math.max(current, HITS_KEPT.older)));
}
