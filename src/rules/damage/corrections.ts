/** What a hit should have been, now that its attack is or is no longer critical, or its save has changed. */
import type { FollowUp, Hit } from "../model/records";
import type { DamageRoll } from "../model/world";
import { concerns, misses, type StandingFollowUp } from "./follow-ups";

/** A new amount before defenses: a number, and the faces of any dice to throw and add. */
export interface Correction {
  fixed: number;
  dice?: number[];
  /** The outcome is not known, so this is right only if a person says that it came out this way. */
  assumes?: "plain" | "saved" | "failed";
  /** The follow-up that calls for it. */
  followUp: StandingFollowUp;
}

const CRITICAL = 3;

export const appliedOf = (hit: Hit): number => hit.applied ?? hit.amount;

/** A roll's amount as a critical hit, or as a plain one. Undefined where it must be rolled again. */
function totalAs(critical: boolean, roll: DamageRoll): Pick<Correction, "fixed" | "dice"> | undefined {
  if (critical === !!roll.critical) return { fixed: roll.total };
  if (roll.otherTotal === null) return undefined;
  return roll.otherTotal ?? { fixed: critical ? roll.total * 2 : Math.floor(roll.total / 2) };
}

/** Whether an attack's outcome calls for other damage than was rolled. */
export const outdates = ({ role, to }: FollowUp, roll: DamageRoll): boolean =>
  role === "attack" && to !== null && !roll.splash && !misses(to, roll) && (to === CRITICAL) !== !!roll.critical;

function afterAttack(followUp: StandingFollowUp, roll: DamageRoll, hit: Hit): Correction | undefined {
  const { to, role } = followUp;
  // The GM may have doubled or halved it while applying it.
  const dealtAsCritical = roll.critical ? appliedOf(hit) >= roll.total : appliedOf(hit) > roll.total;
  if (roll.splash || role === "part") return undefined;
  if (to === null || role === "confirmation") {
    const plain = dealtAsCritical ? totalAs(false, roll) : undefined;
    return plain && { ...plain, assumes: "plain", followUp };
  }
  const critical = to === CRITICAL;
  const total = misses(to, roll) || critical === dealtAsCritical ? undefined : totalAs(critical, roll);
  return total && { ...total, followUp };
}

/** What a save with this outcome leaves of a roll: double, all, the share for a success, or none. */
const leftBySave = (outcome: number, { total, onSave = 0.5 }: DamageRoll): number =>
  Math.floor(total * ([2, 1, onSave, 0][outcome] ?? 1));

function afterSaves(saves: StandingFollowUp[], roll: DamageRoll, hit: Hit): Correction | undefined {
  const followUp = saves.at(-1);
  const applied = appliedOf(hit);
  if (!followUp) return undefined;
  if (followUp.to !== null) {
    // Damage that never followed the save is not of the kind that a save halves.
    const followed = saves.some(({ from }) => from !== null && leftBySave(from, roll) === applied);
    const fixed = leftBySave(followUp.to, roll);
    return followed && fixed !== applied ? { fixed, followUp } : undefined;
  }
  if (!followUp.hits?.some((then) => then.id === hit.id && then.applied === applied)) return undefined;
  const [failed, saved] = [leftBySave(1, roll), leftBySave(2, roll)];
  if (failed === saved) return undefined;
  if (applied === failed) return { fixed: saved, assumes: "saved", followUp };
  return applied === saved ? { fixed: failed, assumes: "failed", followUp } : undefined;
}

/** The correction that a roll's follow-ups call for in one hit, if any. */
export function correctionOf(followUps: StandingFollowUp[], roll: DamageRoll, hit: Hit): Correction | undefined {
  const own = followUps.filter((followUp) => concerns(followUp, hit.victim));
  const attack = own.findLast(({ role }) => role !== "save");
  const saves = own.filter(({ role }) => role === "save");
  return hit.struck ? undefined : (afterSaves(saves, roll, hit) ?? (attack && afterAttack(attack, roll, hit)));
}

/** What gets past a victim's defenses of a corrected amount, going by what they did to the old one. */
export function pastDefenses(hit: Hit, roll: DamageRoll, applied: number): number {
  const old = appliedOf(hit);
  if (!applied) return 0;
  return roll.defensesMultiply && old
    ? Math.floor((hit.amount * applied) / old)
    : Math.max(0, hit.amount + applied - old);
}
