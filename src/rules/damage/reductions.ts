/**
 * Halving and negating damage. A reduction that is paid for a roll stays on the table until the session ends, and
 * applies to every loss that is tied to that roll and that victim, whenever it lands. It changes no other loss.
 */
import type { Context, Draft, Verdict } from "../model/context";
import type { UseDetails } from "../model/entry";
import { entryKey, hitKey, standing } from "../model/history";
import type { Offer } from "../model/offer";
import type { Hit, PendingReduction } from "../model/records";
import type { Creature, DamageRoll, OpenHit } from "../model/world";
import type { Reduction } from "../model/writes";
import { bodyAfter, changeHits, changeOf, type HitChange, hitWrites, stands, stateAfter } from "./change-hits";
import { type Body, isSameHp, takenOf } from "./replay";
import { isAbout, liveHits, portionOf, tiedHits, tieTo } from "./sources";

/** What is left of an amount after a reduction to this share of it. */
export const reduced = (amount: number, share: number): number => takenOf({ amount, reductions: [{ id: "", share }] });

/** How a reduction applies to the hits from a roll. */
export function reductionTerms({ effects }: Context, pending: PendingReduction, roll?: DamageRoll): Reduction {
  const portion = roll ? portionOf(pending, roll) : 1;
  return { id: pending.id, share: effects[pending.effect].damageShare ?? 1, ...(portion < 1 && { portion }) };
}

export const carries = ({ reductions = [] }: Hit, use: string): boolean => reductions.some(({ id }) => id === use);

/** Whether a use has dealt with a hit already: by reducing it, or by bringing its victim back from it. */
export const isReduced = ({ history }: Context, hit: Hit): boolean =>
  !!hit.reductions || standing(history, hitKey(hit.id)).length > 0;

/** The ids of the hits that the ledger knows a reduction to have changed. */
const recordedHits = ({ history }: Context, use: string): string[] =>
  standing(history, entryKey(use))
    .flatMap((entry) => [...entry.writes, ...(("undo" in entry && entry.undo) || [])])
    .flatMap((write) => (write.type === "hit" ? write.hit : []));

/** Whether a reduction has changed a hit that the system has not taken back since. */
export function hasLanded(context: Context, { id }: PendingReduction, { hits }: Creature): boolean {
  const isTooOldToKeep = (hit: string): boolean => !hits.some((kept) => kept.id === hit);
  return hits.some((hit) => !hit.reverted && carries(hit, id)) || recordedHits(context, id).some(isTooOldToKeep);
}

/** The loss, typed in after a reduction was paid for, that is just what the card said to take. */
export function typedAsTold(context: Context, pending: PendingReduction, victim: Creature): OpenHit | undefined {
  if (pending.total === undefined || hasLanded(context, pending, victim)) return undefined;
  const left = takenOf({ amount: pending.total, reductions: [reductionTerms(context, pending)] });
  const later = victim.hits.slice(victim.hits.findIndex(({ id }) => id === pending.lastHit) + 1);
  return later.find(
    (hit) => !hit.message && isAbout(pending, hit.likely ?? {}) && hit.amount === left && !isReduced(context, hit),
  );
}

/** Whether the GM has said that a reduction was honored without the module, as by dealing no damage at all. */
export const isMarkedDone = ({ history }: Context, { id }: PendingReduction): boolean =>
  standing(history, entryKey(id), "settleDamage").some(({ mode }) => mode === "done");

/** The roll that a reduction was paid for, or the one that it has been merged into or split off as. */
export function rollOf({ world }: Context, pending: PendingReduction): DamageRoll | undefined {
  const original = world.damage(pending.message, pending.index);
  if (original || !pending.parts?.length) return original;
  for (const roll of world.damageRolls()) if (portionOf(pending, roll)) return roll;
  return undefined;
}

/** What a use changes now: the hit that it names, and any other from the same roll. */
function changesOf({ hit, damage, beneficiary, effect }: Offer, id: string): HitChange[] {
  if (!hit) return [];
  const reduction = { id, share: effect.damageShare ?? 1 };
  if (!damage) return [changeOf(hit, { reduction })];
  // A click under a roll says that a loss which was typed in, and is all of that roll, came from it.
  if (!hit.message) return [changeOf(hit, { reduction, ...tieTo(damage, hit) })];
  const unreduced = tiedHits(beneficiary, damage).filter((tied) => !tied.reductions);
  return unreduced.map((tied) => changeOf(tied, { reduction }));
}

/** The victim's body before a use, and after it. */
function forecast(offer: Offer): [Body, Body] {
  const now = bodyAfter(offer.beneficiary);
  return [now, hitWrites(offer.beneficiary.who.id, now, changesOf(offer, "")).body];
}

/** The hit points that a reduction would leave its victim with. */
export const hpAfterReduction = (offer: Offer): number => forecast(offer)[1].hp.value;

/** Whether a reduction would put its fallen victim back on their feet. */
export function liftsFall(offer: Offer): boolean {
  const [now, then] = forecast(offer);
  return !!offer.hit && now.hp.value <= 0 && stands(then.hp.value, then);
}

/** Whether a reduction would bring back a victim whom the hit killed outright, if only as far as dying. */
export const avertsDeath = (offer: Offer): boolean =>
  offer.beneficiary.vitals.life === "dead" && stateAfter(offer.beneficiary, ...forecast(offer)).dead === 0;

/** Someone who has been healed in full since the hit can get only their other pools back. */
export function checkReduction(offer: Offer): Verdict {
  const { hp, max } = offer.beneficiary.vitals;
  if (!offer.hit || !hp || hp.value < max) return undefined;
  const [now, then] = forecast(offer);
  return isSameHp(now.hp, then.hp) ? "no-effect" : undefined;
}

/** Reduces what has landed, and leaves the reduction on the table for what the roll may still deal. */
export function planReduction(offer: Offer, draft: Draft): UseDetails {
  const { hit, damage, beneficiary, use } = offer;
  const { table, entry } = draft;
  const writes = changeHits(draft, beneficiary, changesOf(offer, entry.id));
  entry.touches.push(...writes.map((write) => hitKey(write.hit)));
  if (damage) {
    const { message, index, total, parts } = damage;
    table.pendingReductions.push({
      id: entry.id,
      effect: use.effect,
      victim: beneficiary.who.id,
      message,
      index,
      total,
      parts: parts?.map(({ id }) => id),
      lastHit: beneficiary.hits.at(-1)?.id,
    });
  }
  return { amount: hit?.amount };
}

/** The first hit that a reduction applies to and that the ledger does not know of yet. */
export function unrecordedHit(context: Context, pending: PendingReduction): OpenHit | undefined {
  const victim = context.world.creature(pending.victim);
  if (!victim) return undefined;
  const recorded = recordedHits(context, pending.id);
  // A hit with `ward` was reduced by version 1.1. One that was typed is reduced only by a click.
  const wasMissed = (hit: Hit): boolean => {
    if (hit.ward || hit.typed || hit.reductions?.some(({ portion }) => !portion)) return false;
    const roll = context.world.damage(hit.message ?? "", hit.index ?? 0);
    return !!roll && portionOf(pending, roll) > 0;
  };
  const unrecorded = liveHits(victim).filter(({ id, current }) => current && !recorded.includes(id));
  return unrecorded.find((hit) => carries(hit, pending.id) || wasMissed(hit));
}

/** Whether a reduction's roll is gone with nothing to show for its price. */
export function isOrphaned(context: Context, pending: PendingReduction): boolean {
  const victim = context.world.creature(pending.victim);
  if (!victim || rollOf(context, pending)) return false;
  return (
    !hasLanded(context, pending, victim) && !typedAsTold(context, pending, victim) && !isMarkedDone(context, pending)
  );
}
