/** Which roll a hit came from. The system's word is acted on; a likeness is only ever offered to a person. */
import type { Context } from "../model/context";
import type { HitTerms } from "../model/writes";
import type { Hit, PendingReduction } from "../model/records";
import { areOpponents, isAmong } from "../sides";
import type { Creature, DamageRoll, OpenHit } from "../model/world";

type Source = Pick<Hit, "message" | "index">;

/** Whether a hit, a reduction or an entry is about this roll. */
export const isAbout = (roll: Source, { message, index }: Source): boolean =>
  message === roll.message && index === roll.index;

/** The hits that the system has not taken back. */
export const liveHits = ({ hits }: Creature): OpenHit[] => hits.filter(({ reverted }) => !reverted);

/** The hits that the system, or a click, has tied to a roll. */
export const tiedHits = (victim: Creature, roll: Source): OpenHit[] =>
  liveHits(victim).filter((hit) => isAbout(roll, hit));

/** The losses that are tied to nothing and came after a roll, oldest first. */
export const typedSince = (victim: Creature, roll: DamageRoll): OpenHit[] =>
  liveHits(victim).filter((hit) => !hit.message && hit.current && hit.age <= roll.age);

/** Whether a loss that is tied to nothing looks like a roll: like all of it, or with `fit` like half. */
export const looksLike = ({ message, likely }: Hit, roll: Source, fit: "full" | "half" = "full"): boolean =>
  !message && likely?.fit === fit && isAbout(roll, likely);

/** Whether a hit is a roll's damage, or has every appearance of it. */
export const accountsFor = (hit: Hit, roll: Source): boolean =>
  !hit.reverted && (isAbout(roll, hit) || looksLike(hit, roll) || looksLike(hit, roll, "half"));

/** The roll whose dice decide whether a hit was predestined: its own, or else the one that it most likely came from. */
export function presumedSource(victim: Creature, hit: Hit): Source | undefined {
  const { message, likely } = hit;
  if (message) return hit;
  return likely && !victim.hits.some((other) => other.id !== hit.id && accountsFor(other, likely)) ? likely : undefined;
}

/** How much of a roll a reduction was paid for: all or none, or a part where its card has been merged with another. */
export function portionOf(reduction: PendingReduction, roll: DamageRoll): number {
  const { parts = [] } = roll;
  if (!reduction.parts?.length || !parts.length) return Number(isAbout(roll, reduction));
  const sum = (some: typeof parts): number => some.reduce((total, part) => total + part.total, 0);
  return sum(parts.filter(({ id }) => reduction.parts?.includes(id))) / (sum(parts) || 1);
}

/** Whether an id that was saved earlier means this creature, who may have changed form since. */
export const isVictim = ({ world }: Context, victim: Creature, id: string): boolean =>
  id === victim.who.id || world.creature(id)?.who.id === victim.who.id;

/** The reductions that have been paid for a roll, by anyone or for one victim. */
export const reductionsOn = (context: Context, roll: DamageRoll, victim?: Creature): PendingReduction[] =>
  context.table.pendingReductions.filter(
    (reduction) => (!victim || isVictim(context, victim, reduction.victim)) && portionOf(reduction, roll) > 0,
  );

/** Whether a roll is plainly meant for a victim: in the open, an opponent's, and not aimed at others. */
function threatens(context: Context, victim: Creature, { roller, against, audience }: DamageRoll): boolean {
  const foe = context.world.creature(roller ?? "");
  if (audience || (foe && !areOpponents(context.table, victim, foe))) return false;
  return !against.length || isAmong(context, victim, against);
}

/** How many messages back a roll can be, and still be taken for the cause of a loss. */
const LIKELY_WITHIN = 30;

/** The open damage rolls that a victim has not yet taken, newest first. */
function untakenRolls({ world }: Context, victim: Creature): DamageRoll[] {
  const rolls: DamageRoll[] = [];
  for (const roll of world.damageRolls()) {
    if (roll.age >= LIKELY_WITHIN) break;
    if (roll.open && !victim.hits.some((hit) => accountsFor(hit, roll))) rolls.push(roll);
  }
  return rolls;
}

/**
 * The roll that a loss of unknown origin most likely came from. One whose amount fits comes before one that does not,
 * and one that a reduction waits for before one that is only meant for the victim. With `floored`, hit points stopped
 * at 0, so a greater amount fits too.
 */
export function likelySource(
  context: Context,
  victim: Creature,
  loss: number,
  floored: boolean,
): { roll: DamageRoll; fit?: "full" | "half" } | undefined {
  const candidates = untakenRolls(context, victim).map((roll) => {
    const expected = reductionsOn(context, roll, victim).length ? 2 : Number(threatens(context, victim, roll));
    const full = roll.total === loss || (floored && expected > 0 && roll.total > loss);
    const fit = full ? ("full" as const) : Math.floor(roll.total / 2) === loss ? ("half" as const) : undefined;
    const firstSince = !typedSince(victim, roll).length;
    return { roll, fit, rank: fit ? 3 + expected : firstSince ? expected : 0 };
  });
  return candidates.filter(({ rank }) => rank).sort((a, b) => b.rank - a.rank)[0];
}

/** The terms that tie a typed loss to a roll, on somebody's word that it came from there. */
export const tieTo = ({ message, index }: DamageRoll, hit: Hit): HitTerms =>
  hit.message ? {} : { message, index, applied: hit.amount };
