/** Where the module cannot be sure what a roll should cost, it lists the choices, and one click settles it. */
import type { Context } from "../model/context";
import type { FollowUp, PendingReduction } from "../model/records";
import { controls, sees } from "../sides";
import type { Creature, DamageRoll, OpenHit } from "../model/world";
import { type Correction, correctionOf, pastDefenses } from "./corrections";
import { concerns, followUpsOn, misses, type StandingFollowUp, struckBy } from "./follow-ups";
import { hasLanded, isMarkedDone, isReduced, reductionTerms, typedAsTold } from "./reductions";
import { takenOf } from "./replay";
import { accountsFor, looksLike, reductionsOn, tiedHits, typedSince } from "./sources";

interface Common {
  /** Absent where the choice is for everyone whom the roll may hit. */
  victim?: Creature;
  hit?: OpenHit;
  /** The damage taken now, and after the click. `to` is absent while dice are still to be thrown. */
  from?: number;
  to?: number;
}

type Kind =
  /** A typed loss was this roll, so its reduction applies. */
  | { kind: "reduced"; victim: Creature; hit: OpenHit; pending: PendingReduction }
  /** Negated damage was simply not dealt. */
  | { kind: "done"; victim: Creature; pending: PendingReduction }
  /** The changed attack misses, or hits after all. */
  | { kind: "missed" | "hits"; followUp: StandingFollowUp }
  | { kind: "corrected"; victim: Creature; hit: OpenHit; correction: Correction };

/** A choice that has no id yet. */
type Unnamed = Common & Kind;

/** Something about a damage roll that one click settles. */
export type DamageChoice = Unnamed & { id: string };

/** How many of the losses typed after a roll are offered as its damage. */
const TYPED_OFFERED = 2;

/** The typed losses that a person may say came from a roll. */
function typedCandidates(context: Context, victim: Creature, roll: DamageRoll): OpenHit[] {
  const typed = typedSince(victim, roll).filter((hit) => !isReduced(context, hit));
  const isFull = (hit: OpenHit): boolean => looksLike(hit, roll) || hit.amount === roll.total;
  const full = typed.filter(isFull);
  if (full.length || !context.user.gm) return full.slice(0, TYPED_OFFERED);
  const half = typed.filter((hit) => looksLike(hit, roll, "half"));
  // A loss that has the amount of another roll is that one's.
  return (half.length ? half : typed.filter((hit) => !hit.likely?.fit)).slice(0, TYPED_OFFERED);
}

function reductionChoices(context: Context, roll: DamageRoll, pending: PendingReduction): Unnamed[] {
  const victim = context.world.creature(pending.victim);
  if (!victim || !controls(context, victim) || struckBy(context, roll, pending.victim)) return [];
  if (hasLanded(context, pending, victim) || isMarkedDone(context, pending)) return [];
  const reduction = reductionTerms(context, pending, roll);
  // Half of the roll is what the card said to type, unless a save has halved it instead.
  const saved = context.world.causes(roll.message, roll.index, pending.victim).some(({ kind }) => kind === "save");
  if (typedAsTold(context, pending, victim) && !saved) return [];
  const typed = typedCandidates(context, victim, roll).map((hit): Unnamed => {
    const to = takenOf({ amount: hit.amount, reductions: [reduction] });
    return { kind: "reduced", victim, hit, pending, from: hit.amount, to };
  });
  const nothingToDeal = !takenOf({ amount: roll.total, reductions: [reduction] });
  return nothingToDeal && context.user.gm && !roll.canBeTied ? [...typed, { kind: "done", victim, pending }] : typed;
}

/** What may still be said of a changed attack and one creature that it may have hit. */
function missChoices(context: Context, roll: DamageRoll, followUp: StandingFollowUp, victim: Creature): Unnamed[] {
  const tied = tiedHits(victim, roll);
  const struck = struckBy(context, roll, victim.who.id);
  if (struck && followUp.to === null) return [{ kind: "hits", victim, followUp }];
  const typed = tied.length ? [] : typedCandidates(context, victim, roll);
  const giveBack = (hit: OpenHit): Unnamed => ({ kind: "missed", victim, hit, followUp, from: takenOf(hit), to: 0 });
  // A hit may have landed in the instant before its client heard that the attack now misses.
  if (struck) return [...tied.filter((hit) => !hit.struck), ...typed].map(giveBack);
  const hit = tied.at(-1) ?? typed.find((one) => accountsFor(one, roll));
  return [hit ? giveBack(hit) : { kind: "missed", victim, followUp }];
}

function attackChoices(
  context: Context,
  roll: DamageRoll,
  followUps: StandingFollowUp[],
  victims: Creature[],
): Unnamed[] {
  const attacks = followUps.filter(({ role }) => role === "attack");
  const mayMiss = ({ to }: FollowUp): boolean => to === null || misses(to, roll);
  if (!victims.length) {
    const followUp = attacks.at(-1);
    if (followUp?.to !== null) return [];
    return [{ kind: struckBy(context, roll, "") ? "hits" : "missed", followUp }];
  }
  return victims.flatMap((victim) => {
    const followUp = attacks.findLast((one) => concerns(one, victim.who.id)) ?? attacks.at(-1);
    return followUp && mayMiss(followUp) ? missChoices(context, roll, followUp, victim) : [];
  });
}

function correctionChoices(
  context: Context,
  roll: DamageRoll,
  followUps: StandingFollowUp[],
  victim: Creature,
): Unnamed[] {
  const tied = tiedHits(victim, roll);
  // A typed loss may or may not have had its reduction taken off, so that is settled first.
  const isTypedInDoubt = !tied.length && reductionsOn(context, roll, victim).length > 0;
  if (isTypedInDoubt) return [];
  const hits = tied.length ? tied : victim.hits.filter((hit) => accountsFor(hit, roll));
  return hits.flatMap((hit): Unnamed[] => {
    const correction = correctionOf(followUps, roll, hit);
    if (!correction) return [];
    const to = correction.dice?.length
      ? undefined
      : takenOf({ ...hit, amount: pastDefenses(hit, roll, correction.fixed) });
    return [{ kind: "corrected", victim, hit, correction, from: takenOf(hit), to }];
  });
}

/** The clicks that the asker can make on a damage roll. A player has only that of giving back a reduction's difference. */
export function damageChoices(context: Context, roll: DamageRoll): DamageChoice[] {
  if (!sees(context.user.id, roll)) return [];
  const choices = reductionsOn(context, roll).flatMap((pending) => reductionChoices(context, roll, pending));
  const isOfThisSession = ({ entry }: StandingFollowUp): boolean =>
    context.history.get(entry)?.session === context.table.session.id;
  const followUps = context.user.gm ? followUpsOn(context, roll).filter(isOfThisSession) : [];
  if (followUps.length) {
    const victims = context.world.victims(roll);
    choices.push(...attackChoices(context, roll, followUps, victims));
    choices.push(...victims.flatMap((victim) => correctionChoices(context, roll, followUps, victim)));
  }
  const idOf = ({ kind, victim, hit }: Unnamed): string => [kind, hit?.id ?? victim?.who.id ?? "all"].join(":");
  return choices.map((choice) => ({ ...choice, id: idOf(choice) }));
}
