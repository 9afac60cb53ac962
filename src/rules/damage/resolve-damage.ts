import type { Context, Verdict } from "../model/context";
import type { Offer } from "../model/offer";
import type { Creature, D20Roll, DamageRoll, OpenHit } from "../model/world";
import { struckBy } from "./follow-ups";
import { HITS_KEPT } from "./landing";
import { hasLanded, isReduced, typedAsTold } from "./reductions";
import { isAbout, isVictim, liveHits, looksLike, presumedSource, reductionsOn, tiedHits } from "./sources";

/** What a reduction acts on: a hit that has landed, the roll that it belongs to, or both. */
type Target = Pick<Offer, "hit" | "damage">;

/** The hit that a roll has dealt: one that is tied to it, or else a typed loss of its full amount. */
const hitFrom = (victim: Creature, roll: DamageRoll): OpenHit | undefined =>
  tiedHits(victim, roll).at(-1) ?? liveHits(victim).findLast((hit) => looksLike(hit, roll));

/** The hit that is named, or that a card reports; else the card's roll; else the latest hit. */
export function damageTarget({ world }: Context, victim: Creature, card?: DamageRoll, named = card?.hit): Target {
  if (card && !named) return { damage: card, hit: hitFrom(victim, card) };
  const hit = liveHits(victim).findLast(({ id }) => id === (named ?? id));
  return { hit, damage: hit?.message ? world.damage(hit.message, hit.index ?? 0) : undefined };
}

/** The dice behind some damage, where they are known or can be presumed: the attack, and the victim's save. */
export function diceBehind({ world }: Context, victim: Creature, { hit, damage }: Target): D20Roll[] {
  const { message, index = 0 } = damage ?? (hit && presumedSource(victim, hit)) ?? {};
  return message ? world.causes(message, index, victim.who.id) : [];
}

/** Whether a typed loss is the damage that a reduction has been paid for and is still waiting on. */
function isAwaited(context: Context, victim: Creature, hit: OpenHit): boolean {
  const own = context.table.pendingReductions.filter((pending) => isVictim(context, victim, pending.victim));
  return own.some(
    (pending) =>
      typedAsTold(context, pending, victim)?.id === hit.id ||
      (looksLike(hit, pending) && !hasLanded(context, pending, victim)),
  );
}

function isAlreadyReduced(context: Context, victim: Creature, { hit, damage }: Target): boolean {
  if (damage && reductionsOn(context, damage, victim).length) return true;
  if (!hit) return false;
  const paidFor = context.table.pendingReductions.some(
    (one) => isVictim(context, victim, one.victim) && isAbout(one, hit),
  );
  return paidFor || isReduced(context, hit) || isAwaited(context, victim, hit);
}

/** Whether so many hits have landed since a roll that its own may have been forgotten. */
const mayBeForgotten = ({ hits }: Creature, roll: DamageRoll): boolean =>
  hits.length >= HITS_KEPT.session && (hits[0]?.age ?? Infinity) <= roll.age;

/** Why some damage cannot be reduced, if it cannot. */
export function checkDamageTarget(context: Context, victim: Creature, target: Target): Verdict {
  const { hit, damage } = target;
  if (!hit && (!damage || mayBeForgotten(victim, damage))) return "no-hit";
  if (hit?.struck ?? (damage && struckBy(context, damage, victim.who.id))) return "no-effect";
  if (isAlreadyReduced(context, victim, target)) return "already-reduced";
  return [hit, damage].some((one) => one?.open) || context.user.gm ? undefined : "closed";
}
