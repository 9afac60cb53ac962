/** Damage follows the attack or save that it hangs on. Each entry that changes such a roll lists its follow-ups. */
import type { Context, Draft } from "../model/context";
import { FAILURE, outcomeOf, SUCCESS } from "../model/degrees";
import { damageKey, entryKey, standing } from "../model/history";
import type { FollowUp } from "../model/table";
import type { D20Roll, DamageRoll, Hanging } from "../model/world";
import type { WriteOf } from "../model/writes";
import { isSameRoll, refTo, tiedHits } from "./hits";

/** A follow-up, with the id of the entry that made it. */
export type StandingFollowUp = FollowUp & { entry: string };

const listedOn = ({ history }: Context, message: string): StandingFollowUp[] =>
  standing(history, damageKey(message)).flatMap(({ id, followUps = [] }) =>
    followUps.filter((followUp) => followUp.message === message).map((followUp) => ({ ...followUp, entry: id })),
  );

const awaitingDamageOf = (context: Context, attack: D20Roll): StandingFollowUp[] =>
  listedOn(context, attack.message).filter((followUp) => followUp.early && isSameRoll(attack, followUp));

/** The follow-ups on a damage roll that have not been undone, oldest first. Some were made before it was rolled. */
export function followUpsOn(context: Context, roll: DamageRoll): StandingFollowUp[] {
  const own = listedOn(context, roll.message).filter((followUp) => !followUp.early && isSameRoll(roll, followUp));
  const [attack, ...others] = context.world.causes(roll.message, roll.index, "").filter(({ kind }) => kind !== "save");
  const early = attack && !others.length ? awaitingDamageOf(context, attack) : [];
  return [...early.filter(({ entry }) => !own.some((followUp) => followUp.entry === entry)), ...own];
}

/** Whether an attack with this outcome deals none of a roll. Splash is dealt on any but a critical miss. */
export const misses = (outcome: number, { splash }: Pick<DamageRoll, "splash"> = {}): boolean =>
  outcome < (splash ? FAILURE : SUCCESS);

export const concerns = (followUp: FollowUp, victim: string): boolean => (followUp.victim ?? victim) === victim;

/** The follow-ups that each strike out a roll for a victim, who is out of range or now missed. An unknown outcome does not. */
export function strikesOn(context: Context, roll: DamageRoll, victim: string): StandingFollowUp[] {
  const known = followUpsOn(context, roll).filter((followUp) => followUp.to !== null && concerns(followUp, victim));
  return ["attack", "range"].flatMap((role) => {
    const own = known.filter((followUp) => followUp.role === role);
    return own.slice(own.findLastIndex(({ to }) => !misses(to ?? 0, roll)) + 1);
  });
}

/** The strike that a card tells of: the latest Stride, or else the latest miss. */
export const strikeOn = (context: Context, roll: DamageRoll, victim: string): StandingFollowUp | undefined =>
  strikesOn(context, roll, victim).at(-1);

/** A d20, and its outcome before and after an entry. Null where no DC is known. */
type ChangedD20 = Pick<FollowUp, "from" | "to"> & { d20: D20Roll };

/** What a changed d20 means for one damage roll, if anything. */
function followUpFor({ world }: Context, { roll, role, inDoubt }: Hanging, changed: ChangedD20): FollowUp | undefined {
  const { d20, from, to } = changed;
  const victims = role === "save" ? [world.creature(d20.roller ?? "") ?? []].flat() : world.victims(roll);
  const landed = victims.flatMap((victim) => tiedHits(victim, roll));
  const hits = landed.map(({ id, amount, applied = amount }) => ({ id, applied }));
  const followUp = { ...refTo(roll), role, from, to, cause: refTo(d20), hits };
  // Damage that has not landed yet will be applied by the save as it now stands.
  if (role === "save") return hits.length ? { ...followUp, victim: victims[0]?.who.id } : undefined;
  const stillMisses = from !== null && to !== null && misses(from, roll) && misses(to, roll);
  if (stillMisses) return undefined;
  // Only a person can say whether this was the attack's damage, so it is treated like an outcome that nobody knows.
  if (inDoubt) return { ...followUp, from: null, to: null };
  // A known outcome is against one creature's defense.
  return { ...followUp, victim: to === null ? undefined : d20.against[0] };
}

/** An attack that has become a miss deals no damage, even if somebody rolls it afterwards. */
function earlyFollowUp(context: Context, { d20, from, to }: ChangedD20): FollowUp[] {
  if (d20.kind !== "attack" || from === null || to === null) return [];
  const matters = (misses(to) && !misses(from)) || awaitingDamageOf(context, d20).some(({ role }) => role === "attack");
  const [cause, victim] = [refTo(d20), d20.against[0]];
  return matters ? [{ ...cause, early: true, cause, role: "attack", from, to, victim }] : [];
}

export function addFollowUps({ entry }: Draft, followUps: FollowUp[]): void {
  if (followUps.length) entry.followUps = [...(entry.followUps ?? []), ...followUps];
}

/**
 * The follow-ups that an undo needs. Its entries take their own with them, which is enough for damage that was there
 * when the d20 last had this outcome. Damage that was rolled, or has landed, for another outcome has to follow now.
 */
function followUndone(draft: Draft, { d20, from, to }: ChangedD20): FollowUp[] {
  return draft.world.damageFrom(d20).flatMap((hanging) => {
    const earlier = followUpsOn(draft, hanging.roll).filter(
      ({ role, cause }) => role !== "range" && isSameRoll(d20, cause),
    );
    const kept = earlier.findLast(({ entry }) => !draft.entry.touches.includes(entryKey(entry)));
    const fresh = followUpFor(draft, hanging, { d20, from, to });
    const hasLandedSince = fresh?.hits?.some(({ id }) => earlier[0]?.hits?.every((then) => then.id !== id));
    if (fresh && hasLandedSince && !kept) return fresh;
    const followed = kept?.to ?? earlier[0]?.from ?? from;
    if (earlier.some((one) => one.to === null) || (to !== null && followed === to)) return [];
    return followUpFor(draft, hanging, { d20, from: followed, to }) ?? [];
  });
}

/** What it means for damage that an entry, or an undo, makes these writes to a d20. */
export function followUpsAfter(draft: Draft, d20: D20Roll, writes: WriteOf<"roll">[], undoing: boolean): FollowUp[] {
  const changed = { d20, from: outcomeOf(d20), to: draft.world.outcomeAfter(d20, writes) };
  if (undoing) return followUndone(draft, changed);
  if (changed.to !== null && changed.to === changed.from) return [];
  const followUps = draft.world.damageFrom(d20).flatMap((one) => followUpFor(draft, one, changed) ?? []);
  return [...followUps, ...earlyFollowUp(draft, changed)];
}
