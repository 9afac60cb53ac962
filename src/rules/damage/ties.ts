/** Which roll a typed loss belongs to (B9). It is decided once, as the loss lands, and then only a click changes it. */
import { asGm, type Context } from "../model/context";
import type { Blow, Hit } from "../model/hit-points";
import type { Creature, DamageRoll } from "../model/world";
import { areOpponents, isAmong } from "../sides";
import { blowFrom, blowOn, type Due, duesOf, landingAs } from "./amounts";
import { fateOf, idsOf, reductionsOn } from "./fate";
import { strikesOn } from "./follow-ups";
import { refTo, tiedHits } from "./hits";
import { leftOf } from "./play";

/** How many messages back a roll can be, and still be taken for the cause of a loss. */
const TIED_WITHIN = 30;

type Typed = Pick<Hit, "typed" | "floored" | "multiplier">;

/** Whether a roll names a victim or, if it names nobody, was not made by their own side. */
function isAimedAt(context: Context, victim: Creature, roll: DamageRoll): boolean {
  if (reductionsOn(context, roll, victim).length) return true;
  if (roll.against.length) return isAmong(context, victim, roll.against);
  const roller = context.world.creature(roll.roller ?? "");
  return !roller || areOpponents(context.table, victim, roller);
}

/** The open rolls that are aimed at a victim who has not yet taken them, newest first. */
function untakenRolls(context: Context, victim: Creature): DamageRoll[] {
  const rolls: DamageRoll[] = [];
  for (const roll of context.world.damageRolls()) {
    if (roll.age >= TIED_WITHIN) break;
    if (roll.open && !tiedHits(victim, roll).length && isAimedAt(context, victim, roll)) rolls.push(roll);
  }
  return rolls;
}

/** The amounts that somebody may type for a roll. Where there was no attack, a save may have been rolled by hand. */
function amountsOf(context: Context, roll: DamageRoll, victim: Creature, { multiplier }: Typed): Due[] {
  const dues = duesOf(asGm(context), roll, victim).filter(({ dice }) => !dice?.length);
  const isOfAttack = context.world.causes(roll.message, roll.index, "").length > 0;
  const multiples = multiplier ? [multiplier] : isOfAttack ? [1] : [1, 1 / 2];
  return [...dues, ...multiples.map((times) => ({ fixed: Math.floor(roll.total * times) }))];
}

/** A typed loss as one of a roll's amounts, either as the card asked for it or with fate's share still to come off. */
export function fitOf(context: Context, victim: Creature, roll: DamageRoll, loss: Typed): [Due, Blow] | undefined {
  const { typed = 0, floored, multiplier } = loss;
  const fate = fateOf(context, roll, victim);
  const strikes = strikesOn(context, roll, victim.who.id).map(({ entry }) => entry);
  const unheeded = [...new Set([...idsOf(fate), ...strikes])];
  const fits = (amount: number): boolean => (floored ? amount >= typed : amount === typed);
  for (const due of amountsOf(context, roll, victim, loss)) {
    // The table may have ruled that the victim's defenses do not count.
    for (const blow of [blowOn(asGm(context), roll, victim, due.fixed), blowFrom(roll, due.fixed)]) {
      if (!multiplier && fits(leftOf(blow.amount, fate))) return [due, blow];
      if (fits(blow.amount)) return [due, { ...blow, ...(unheeded.length > 0 && { unheeded }) }];
    }
  }
  return undefined;
}

/** Ties a typed loss to the newest roll that it fits. The hit that this makes takes just what was typed. */
export function tieTyped(context: Context, victim: Creature, typed: Typed): Partial<Hit> {
  const rolls = untakenRolls(context, victim);
  for (const roll of rolls) {
    // A roll that is secret, or was to be skipped, does not claim a loss merely because that took all there was.
    const floored = typed.floored && !roll.audience && leftOf(roll.total, fateOf(context, roll, victim)) > 0;
    const [due, blow] = fitOf(context, victim, roll, { ...typed, floored }) ?? [];
    if (due && blow) return { kind: roll.kind, ...landingAs(asGm(context), roll, victim, due, blow) };
  }
  const [newest] = rolls;
  const isFirstSince = newest && !newest.audience && victim.hits.every(({ age }) => age > newest.age);
  return isFirstSince ? { near: refTo(newest) } : {};
}
