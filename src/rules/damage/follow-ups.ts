/** Damage follows the attack or save that it hangs on. Each entry that changes such a roll lists its follow-ups. */
import type { Context, Draft } from "../model/context";
import { FAILURE, outcomeOf, SUCCESS } from "../model/degrees";
import { damageKey, standing } from "../model/history";
import type { FollowUp } from "../model/records";
import type { Creature, D20Roll, DamageRoll, Hanging } from "../model/world";
import type { WriteOf } from "../model/writes";
import { changeHits, changeOf, type HitChange } from "./change-hits";
import { accountsFor, isAbout, tiedHits } from "./sources";

/** A follow-up, with the id of the entry that made it. */
export type StandingFollowUp = FollowUp & { entry: string };

/** The follow-ups on a damage roll that have not been undone, oldest first. */
export const followUpsOn = ({ history }: Context, roll: DamageRoll): StandingFollowUp[] =>
  standing(history, damageKey(roll.message)).flatMap(({ id, followUps = [] }) =>
    followUps.filter((followUp) => isAbout(roll, followUp)).map((followUp) => ({ ...followUp, entry: id })),
  );

/** Whether an attack with this outcome deals none of a roll. Splash is dealt on any but a critical miss. */
export const misses = (outcome: number, { splash }: DamageRoll): boolean => outcome < (splash ? FAILURE : SUCCESS);

export const concerns = (followUp: FollowUp, victim: string): boolean => (followUp.victim ?? victim) === victim;

/** The entry that has struck out a roll for a victim, if it is struck out. An unknown outcome changes nothing. */
export function struckBy(
  context: Context,
  roll: DamageRoll,
  victim: string,
  followUps = followUpsOn(context, roll),
): string | undefined {
  const last = followUps.findLast((one) => one.role === "attack" && one.to !== null && concerns(one, victim));
  return last && last.to !== null && misses(last.to, roll) ? last.entry : undefined;
}

/** The changes that strike out a victim's hits from a roll, or bring them back, as these follow-ups have it. */
export function strikeChanges(
  context: Context,
  roll: DamageRoll,
  victim: Creature,
  followUps?: StandingFollowUp[],
): HitChange[] {
  const struck = struckBy(context, roll, victim.who.id, followUps);
  return tiedHits(victim, roll)
    .filter((hit) => !hit.struck !== !struck)
    .map((hit) => changeOf(hit, { struck: struck ?? null }));
}

/** Lists a follow-up on the entry, and gives back or deals again the hits that it decides. */
export function addFollowUp(draft: Draft, roll: DamageRoll, followUp: FollowUp): void {
  const { entry, world } = draft;
  (entry.followUps ??= []).push(followUp);
  if (followUp.role !== "attack") return;
  const followUps = [...followUpsOn(draft, roll), { ...followUp, entry: entry.id }];
  for (const victim of world.victims(roll)) changeHits(draft, victim, strikeChanges(draft, roll, victim, followUps));
}

/** A d20, and its outcome before and after an entry. Null where no DC is known. */
interface ChangedD20 {
  d20: D20Roll;
  from: number | null;
  to: number | null;
}

/** What a changed d20 means for one damage roll, if anything. */
function followUpFor({ world }: Context, { roll, role, inDoubt }: Hanging, changed: ChangedD20): FollowUp | undefined {
  const { d20, from, to } = changed;
  const { message, index } = roll;
  const followUp = { message, index, role, from, to, cause: { message: d20.message, index: d20.index } };
  if (role !== "save") {
    const stillMisses = from !== null && to !== null && misses(from, roll) && misses(to, roll);
    if (stillMisses) return undefined;
    // Only a person can say whether this was the attack's damage, so it is treated like an outcome that nobody knows.
    if (inDoubt) return { ...followUp, from: null, to: null };
    // A known outcome is against one creature's defense.
    return { ...followUp, victim: to === null ? undefined : d20.against[0] };
  }
  // Damage that has not landed yet will be applied by the save as it now stands.
  const victim = world.creature(d20.roller ?? "");
  const landed = victim?.hits.filter((hit) => accountsFor(hit, roll)) ?? [];
  const hits = landed.map(({ id, applied, amount }) => ({ id, applied: applied ?? amount }));
  return hits.length ? { ...followUp, victim: victim?.who.id, hits } : undefined;
}

/** The d20s whose outcome an entry changes, or may change. */
function changedD20s({ entry, world }: Draft, undoing: boolean): ChangedD20[] {
  const changesNothing = ({ change }: WriteOf<"roll">): boolean => change.type === "shift" && !change.by;
  const writes = entry.writes.filter((write) => write.type === "roll").filter((write) => !changesNothing(write));
  const d20s = new Map(writes.map(({ doc, index }) => [`${doc} ${index}`, world.roll(doc, index)]));
  return [...d20s.values()].flatMap((d20) => {
    if (!d20) return [];
    const [from, to] = [outcomeOf(d20), world.outcomeAfter(d20, writes)];
    const differs = to === null ? !undoing : to !== from;
    return differs ? { d20, from, to } : [];
  });
}

/** Has damage follow the d20s that an entry changes. Called for every entry, once its own writes are planned. */
export function followChangedRolls(draft: Draft, undoing: boolean): void {
  for (const changed of changedD20s(draft, undoing)) {
    for (const hanging of draft.world.damageFrom(changed.d20)) {
      const { roll } = hanging;
      // An undo takes its follow-ups with it. Only damage that came after the undone change needs a new one.
      const followed = undoing && followUpsOn(draft, roll).some(({ cause }) => isAbout(changed.d20, cause));
      const followUp = followed ? undefined : followUpFor(draft, hanging, changed);
      if (followUp) addFollowUp(draft, roll, followUp);
    }
  }
}
