/** What a roll should deal to a victim before fate's share comes off, going by its attack and the victim's save. */
import type { Context } from "../model/context";
import { CRITICAL_SUCCESS, FAILURE, outcomeOf, SUCCESS } from "../model/degrees";
import type { Blow, Hit } from "../model/hit-points";
import type { FollowUp } from "../model/table";
import type { Creature, DamageRoll, OpenHit } from "../model/world";
import { knowsAffairsOf, knowsOutcome } from "../secrets";
import { concerns, followUpsOn, misses, type StandingFollowUp } from "./follow-ups";
import { refTo } from "./hits";

/** An amount before defenses: a number, and the faces of any dice to throw and add. */
export interface Due extends NonNullable<DamageRoll["otherTotal"]> {
  /** The outcome is not known, so this is right only if a person says that it came out this way. */
  assumes?: "plain" | "saved" | "failed";
  /** The changed d20 that calls for it. */
  followUp?: StandingFollowUp;
}

/** A roll's amount as a critical hit, or as a plain one. Undefined where it must be rolled again. */
function totalAs(critical: boolean, roll: DamageRoll): Due | undefined {
  if (critical === !!roll.critical) return { fixed: roll.total };
  if (roll.otherTotal === null) return undefined;
  return roll.otherTotal ?? { fixed: critical ? roll.total * 2 : Math.floor(roll.total / 2) };
}

/** What a save with this outcome leaves of a roll: double, all, the share for a success, or none. */
const leftBySave = (outcome: number, { total, onSave = 0.5 }: DamageRoll): number =>
  Math.floor(total * ([2, 1, onSave, 0][outcome] ?? 1));

/** Whether an attack's outcome calls for other damage than was rolled. */
export const outdates = ({ role, to }: FollowUp, roll: DamageRoll): boolean =>
  role === "attack" &&
  to !== null &&
  !roll.splash &&
  !misses(to, roll) &&
  (to === CRITICAL_SUCCESS) !== !!roll.critical;

/** What a roll should deal to someone who has not taken it. There are two answers where the asker cannot tell a save's. */
export function duesOf(context: Context, roll: DamageRoll, victim: Creature): Due[] {
  const { world, user } = context;
  const save = world.causes(roll.message, roll.index, victim.who.id).find(({ kind }) => kind === "save");
  if (save) {
    const outcome = knowsOutcome(context, save) ? outcomeOf(save) : null;
    if (outcome !== null) return [{ fixed: leftBySave(outcome, roll) }];
    return [
      { fixed: leftBySave(FAILURE, roll), assumes: "failed" },
      { fixed: leftBySave(SUCCESS, roll), assumes: "saved" },
    ];
  }
  const followUp = followUpsOn(context, roll).findLast((one) => one.role === "attack" && concerns(one, victim.who.id));
  if (!user.gm || !followUp || !outdates(followUp, roll)) return [{ fixed: roll.total }];
  const total = totalAs(!roll.critical, roll);
  return total ? [{ ...total, followUp }] : [];
}

/** This much of a roll, as a blow. Whoever applied it may have doubled or halved it. */
export function blowFrom(roll: DamageRoll, applied: number, amount = applied): Blow {
  const critical = roll.critical ? applied >= roll.total : applied > roll.total;
  return { amount, roll: refTo(roll), applied, ...(critical && { critical }) };
}

/** The same, past a victim's defenses, where the system can say and the asker may know. */
export function blowOn(context: Context, roll: DamageRoll, victim: Creature, applied: number): Blow {
  const past =
    applied && knowsAffairsOf(context, victim.who) ? context.world.getsPast(roll, victim.who.id, applied) : null;
  return blowFrom(roll, applied, past ?? applied);
}

/** A blow that lands already corrected. It goes back to what was rolled if the change to its attack is undone. */
export const landingAs = (
  context: Context,
  roll: DamageRoll,
  victim: Creature,
  { followUp }: Due,
  blow: Blow,
): Pick<Hit, "landed" | "amended"> =>
  followUp
    ? {
        landed: { ...blowOn(context, roll, victim, roll.total), unheeded: blow.unheeded },
        amended: [{ by: followUp.entry, blow }],
      }
    : { landed: blow };

function afterAttack(followUp: StandingFollowUp, roll: DamageRoll, hit: OpenHit): Due | undefined {
  const { to, role } = followUp;
  if (roll.splash || role === "part") return undefined;
  const isUnknown = to === null || role === "confirmation";
  const isOutdated = isUnknown ? hit.critical : outdates(followUp, { ...roll, critical: hit.critical });
  const total = isOutdated ? totalAs(!hit.critical, roll) : undefined;
  return total && { ...total, followUp, assumes: isUnknown ? "plain" : undefined };
}

function afterSaves(saves: StandingFollowUp[], roll: DamageRoll, hit: OpenHit): Due | undefined {
  const followUp = saves.at(-1);
  const { applied = hit.amount } = hit;
  if (!followUp) return undefined;
  if (followUp.to !== null) {
    // Damage that never followed the save is not of the kind that a save halves.
    const followed = saves.some(({ from }) => from !== null && leftBySave(from, roll) === applied);
    const fixed = leftBySave(followUp.to, roll);
    return followed && fixed !== applied ? { fixed, followUp } : undefined;
  }
  if (!followUp.hits?.some((then) => then.id === hit.id && then.applied === applied)) return undefined;
  const [failed, saved] = [leftBySave(FAILURE, roll), leftBySave(SUCCESS, roll)];
  if (failed === saved) return undefined;
  if (applied === failed) return { fixed: saved, assumes: "saved", followUp };
  return applied === saved ? { fixed: failed, assumes: "failed", followUp } : undefined;
}

/** What a hit should have been, now that its attack is or is no longer critical, or its save has changed. */
export function correctionOf(followUps: StandingFollowUp[], roll: DamageRoll, hit: OpenHit): Due | undefined {
  const attack = followUps.findLast(({ role }) => role !== "save" && role !== "range");
  const saves = followUps.filter(({ role }) => role === "save");
  return hit.struck ? undefined : (afterSaves(saves, roll, hit) ?? (attack && afterAttack(attack, roll, hit)));
}

/** What gets past a victim's defenses of a corrected amount, going by what they did to the old one. */
export function pastDefenses({ amount, applied: old = amount }: Blow, roll: DamageRoll, applied: number): number {
  if (!applied) return 0;
  return roll.defensesMultiply && old ? Math.floor((amount * applied) / old) : Math.max(0, amount + applied - old);
}
