/** The clicks on a damage roll: to deal it, to say how it came out, to correct its hit, or to say which loss it was. */
import type { Context } from "../model/context";
import type { Blow } from "../model/hit-points";
import type { Creature, DamageRoll, OpenHit } from "../model/world";
import { controls, distinct, sees } from "../sides";
import { blowFrom, blowOn, correctionOf, type Due, duesOf, pastDefenses } from "./amounts";
import { fateOf, idsOf, reductionsOn } from "./fate";
import { concerns, followUpsOn, misses, type StandingFollowUp, strikeOn } from "./follow-ups";
import { hasForgotten, isSameRoll, tiedHits } from "./hits";
import { leftOf, takenOf } from "./play";
import { fitOf } from "./ties";

/** Something about a damage roll that one click settles. */
export interface DamageChoice {
  id: string;
  kind: "reduced" | "missed" | "hits" | "corrected" | "deal" | "done" | "tie" | "untie";
  /** Absent where the choice is for everyone whom the roll may hit. */
  victim?: Creature;
  hit?: OpenHit;
  /** The damage taken now, and after the click. `to` is absent while dice are still to be thrown. */
  from?: number;
  to?: number;
  /** The click does one of three things: says how a changed d20 came out, deals or corrects an amount, or changes a tie. */
  verdict?: StandingFollowUp;
  due?: Due;
  blow?: Blow;
  /** The amount counts none of the victim's defenses, since only the table can tell what they do. */
  leavesDefenses?: boolean;
  /** The rescue that must be undone first, since the click reaches back past it. */
  rescue?: string;
}

export const changesOnlyTie = ({ kind }: DamageChoice): boolean => kind === "tie" || kind === "untie";

type Choice = Omit<DamageChoice, "id">;

/** One roll, as it bears on one victim. */
interface Bearing {
  context: Context;
  roll: DamageRoll;
  victim: Creature;
  tied: OpenHit[];
  /** The roll's follow-ups that the asker can act on. */
  followUps: StandingFollowUp[];
}

/** How many of the losses typed after a roll are offered as its damage. */
const TYPED_OFFERED = 2;

/** The losses typed since a roll that fit it. Failing those, the untied ones that a critical or a weakness could explain. */
function typedSince({ context, roll, victim }: Bearing): OpenHit[] {
  const typed = victim.hits.filter((hit) => hit.typed && hit.current && hit.age <= roll.age && !hit.reductions);
  const fitting = typed.filter((hit) => fitOf(context, victim, roll, hit));
  const couldBe = ({ roll: tie, amount }: OpenHit): boolean =>
    !tie && (amount <= 2 * roll.total || context.world.getsPast(roll, victim.who.id, roll.total) === null);
  return (fitting.length ? fitting : typed.filter(couldBe)).slice(0, TYPED_OFFERED);
}

/** The clicks that make a typed loss this roll's, and so take off fate's share. A player needs an exact fit. */
function tieChoices(bearing: Bearing): Choice[] {
  const { context, roll, victim, tied, followUps } = bearing;
  const fate = fateOf(context, roll, victim);
  const owed = tied.filter((hit) => idsOf(fate).some((id) => !idsOf(hit).includes(id)) && !hit.struck);
  const isOpen = roll.open || idsOf(fate).length > 0 || followUps.length > 0;
  return (tied.length || !isOpen ? owed : typedSince(bearing)).flatMap((hit): Choice[] => {
    const isTied = isSameRoll(roll, hit.roll);
    const fit = isTied ? blowFrom(roll, hit.applied ?? hit.amount, hit.amount) : fitOf(context, victim, roll, hit)?.[1];
    const blow = { ...(fit ?? blowFrom(roll, hit.typed ?? 0)), unheeded: undefined };
    const isOwn = isTied || !hit.roll;
    const kind = isOwn && fate.struck ? "missed" : isOwn && fate.reductions ? "reduced" : "tie";
    const isExact = isTied || !!fitOf(context, victim, roll, { ...hit, floored: undefined });
    const mayClick = context.user.gm || (kind === "reduced" && isExact && !hit.rescue);
    return mayClick ? [{ kind, victim, hit, blow, from: takenOf(hit), to: leftOf(blow.amount, fate) }] : [];
  });
}

const untieChoices = ({ victim, tied }: Bearing): Choice[] =>
  tied.flatMap((hit): Choice[] => {
    const { typed: amount, current } = hit;
    return amount && current ? [{ kind: "untie", victim, hit, blow: { amount }, from: takenOf(hit), to: amount }] : [];
  });

/** What the GM may still say of an attack or a Stride whose outcome the module cannot be sure of, for one victim or all. */
function verdictChoices(
  context: Context,
  roll: DamageRoll,
  followUps: StandingFollowUp[],
  victim?: Creature,
): Choice[] {
  const id = victim?.who.id ?? "";
  const attacks = followUps.filter(({ role }) => role === "attack");
  const attack = attacks.findLast((one) => concerns(one, id));
  const strike = strikeOn(context, roll, id);
  if (strike) {
    // It may hit after all if somebody has rolled its damage since the miss, or if it has changed again.
    const verdict = victim && strike.early ? strike : attack?.to === null ? attack : undefined;
    return verdict && strike.role === "attack" ? [{ kind: "hits", victim, verdict }] : [];
  }
  // An attack that now misses one creature may miss the others too.
  const verdict = followUps.findLast((one) => one.role === "range" && concerns(one, id)) ?? attack ?? attacks.at(-1);
  if (!verdict || (verdict.to !== null && !misses(verdict.to, roll))) return [];
  const hit = victim && tiedHits(victim, roll).at(-1);
  return [{ kind: "missed", victim, verdict, ...(hit && { hit, from: takenOf(hit), to: 0 }) }];
}

function correctionChoices({ roll, victim, tied, followUps }: Bearing): Choice[] {
  const own = followUps.filter((followUp) => concerns(followUp, victim.who.id));
  return tied.flatMap((hit): Choice[] => {
    const due = correctionOf(own, roll, hit);
    const to = due && !due.dice?.length ? leftOf(pastDefenses(hit, roll, due.fixed), hit) : undefined;
    return due ? [{ kind: "corrected", victim, hit, due, from: takenOf(hit), to }] : [];
  });
}

/** Where fate has had a say in a roll that has not landed, the module can deal it, so that nobody has to work it out. */
function dealChoices({ context, roll, victim, tied, followUps }: Bearing): Choice[] {
  const fate = fateOf(context, roll, victim);
  const isChanged = !!fate.reductions || followUps.some((one) => concerns(one, victim.who.id));
  if (!isChanged || fate.struck || tied.length || !victim.vitals.hp || hasForgotten(victim, roll.message)) return [];
  const choices = duesOf(context, roll, victim).map((due): Choice => {
    const { amount } = blowOn(context, roll, victim, due.fixed);
    const to = due.dice?.length && leftOf(roll.total, fate) ? undefined : leftOf(amount, fate);
    const leavesDefenses = to !== 0 && context.world.getsPast(roll, victim.who.id, due.fixed) === null;
    return { kind: to === 0 ? "done" : "deal", victim, due, from: 0, to, leavesDefenses };
  });
  return choices.filter(({ to }, i) => to !== choices[i - 1]?.to || !i);
}

function choicesFor(bearing: Bearing): Choice[] {
  const { context, roll, victim, followUps } = bearing;
  const ties = controls(context, victim) ? tieChoices(bearing) : [];
  if (!context.user.gm) return ties;
  // A typed loss may or may not have had fate's share taken off, so that is settled before it is corrected.
  const corrections = ties.length ? [] : correctionChoices(bearing);
  const verdicts = verdictChoices(context, roll, followUps, victim);
  return [...ties, ...verdicts, ...corrections, ...dealChoices(bearing), ...untieChoices(bearing)];
}

/** Those whom a roll was meant for, who have taken it, or for whom fate has had a say in it. */
export function victimsOf(context: Context, roll: DamageRoll): Creature[] {
  const named = [...reductionsOn(context, roll), ...followUpsOn(context, roll)];
  const { world } = context;
  return distinct([...world.victims(roll), ...named.flatMap(({ victim }) => world.creature(victim ?? "") ?? [])]);
}

/** The clicks that the asker can make on a damage roll. A player has only that of giving back a reduction's difference. */
export function damageChoices(context: Context, roll: DamageRoll): DamageChoice[] {
  const { history, table, user } = context;
  if (!sees(user.id, roll)) return [];
  const isOfThisSession = ({ entry }: StandingFollowUp): boolean => history.get(entry)?.session === table.session.id;
  const followUps = user.gm ? followUpsOn(context, roll).filter(isOfThisSession) : [];
  const victims = victimsOf(context, roll);
  const choices = victims.length
    ? victims.flatMap((victim) => choicesFor({ context, roll, victim, followUps, tied: tiedHits(victim, roll) }))
    : verdictChoices(context, roll, followUps);
  const idOf = ({ kind, victim, hit, due }: Choice): string =>
    [kind, hit?.id ?? victim?.who.id ?? "all", due?.assumes ?? []].flat().join(":");
  const rescueOf = ({ verdict, victim, hit }: Choice): string | undefined =>
    (verdict && victim ? tiedHits(victim, roll)[0] : hit)?.rescue;
  return choices.map((choice) => ({ ...choice, id: idOf(choice), rescue: rescueOf(choice) }));
}
