/**
 * Halving and negating damage. A reduction that is paid for a roll stays on the table until the session ends, and
 * applies to every loss that is tied to that roll and that victim, whenever it lands. It changes no other loss.
 */
import type { Context, Verdict } from "../model/context";
import type { HpItem } from "../model/hit-points";
import type { Offer } from "../model/offer";
import type { PendingReduction } from "../model/table";
import type { Creature, D20Roll, DamageRoll, OpenHit } from "../model/world";
import { blowOn, duesOf } from "./amounts";
import { portionOf, reductionsOn, withFate } from "./fate";
import { strikeOn } from "./follow-ups";
import { hasForgotten, tiedHits, usualPools } from "./hits";
import { leftOf } from "./play";

/** What a reduction acts on: a hit that has landed, the roll that it belongs to, or both. */
type Target = Pick<Offer, "hit" | "damage">;

/** What is left of an amount after a reduction to this share of it. */
export const reduced = (amount: number, share: number): number => leftOf(amount, { reductions: [{ id: "", share }] });

/** The hit that is named, or that a card reports; else the card's roll; else the latest hit. */
export function damageTarget({ world }: Context, victim: Creature, card?: DamageRoll, named = card?.hit): Target {
  if (card && !named) return { damage: card, hit: tiedHits(victim, card).at(-1) };
  const hit = victim.hits.findLast(({ id }) => id === (named ?? id));
  return { hit, damage: hit?.roll && world.damage(hit.roll.message, hit.roll.index) };
}

/** The dice behind some damage, where they are known or can be presumed: the attack, and the victim's save. */
export function diceBehind({ world }: Context, victim: Creature, { hit, damage }: Target): D20Roll[] {
  const near = hit?.near && !tiedHits(victim, hit.near).length ? hit.near : undefined;
  const roll = damage ?? hit?.roll ?? near;
  return roll ? world.causes(roll.message, roll.index, victim.who.id) : [];
}

/** The hits that a reduction would change now: all from its roll, or else the one that it names. */
const hitsOf = (victim: Creature, { hit, damage }: Target): OpenHit[] =>
  damage ? tiedHits(victim, damage) : [hit ?? []].flat();

/** Why some damage cannot be reduced, if it cannot. */
export function checkDamageTarget(context: Context, victim: Creature, target: Target): Verdict {
  const { hit, damage } = target;
  if (!hit && (!damage || hasForgotten(victim, damage.message))) return "no-hit";
  if (hitsOf(victim, target).some(({ rescue }) => rescue)) return "closed";
  if (hit?.struck ?? (damage && strikeOn(context, damage, victim.who.id))) return "no-effect";
  if (hit?.reductions ?? (damage && reductionsOn(context, damage, victim).length)) return "already-reduced";
  return [hit, damage].some((one) => one?.open) || context.user.gm ? undefined : "closed";
}

/** A victim's items if the use `id` reduced some damage to a share of it. Damage that is still to come is counted in. */
export function itemsReduced(context: Context, victim: Creature, target: Target, id: string, share: number): HpItem[] {
  const { items } = victim.health.list;
  const { hit, damage } = target;
  const reductions = [{ id, share }];
  const ids = hitsOf(victim, target).map((one) => one.id);
  if (hit || !damage) return items.map((item) => (ids.includes(item.id) ? { ...item, reductions } : item));
  const fixed = duesOf(context, damage, victim)[0]?.fixed ?? damage.total;
  return [
    ...items,
    { type: "hit", id, landed: blowOn(context, damage, victim, fixed), drains: usualPools(victim), reductions },
  ];
}

/** The roll that a reduction was paid for, or the one that it has been merged into or split off as. */
export function rollOf({ world }: Context, pending: PendingReduction): DamageRoll | undefined {
  const original = world.damage(pending.message, pending.index);
  if (original || !pending.parts?.length) return original;
  for (const roll of world.damageRolls()) if (portionOf(pending, roll)) return roll;
  return undefined;
}

/** Whether a reduction has changed a hit that the system has not taken back since. */
export const hasLanded = ({ id }: PendingReduction, victim: Creature): boolean =>
  hasForgotten(victim, id) || victim.hits.some(({ reductions }) => reductions?.some((one) => one.id === id));

/** A hit that landed in the instant before its client heard of a reduction, and so lacks it. */
export function missedHit(context: Context, pending: PendingReduction): OpenHit | undefined {
  const [victim, roll] = [context.world.creature(pending.victim), rollOf(context, pending)];
  if (!victim || !roll) return undefined;
  return tiedHits(victim, roll).find(
    (hit) => !hit.reductions && !hit.rescue && withFate(context, victim, hit).reductions,
  );
}
