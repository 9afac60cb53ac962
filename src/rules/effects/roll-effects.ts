import type { Context, Draft, Verdict } from "../context";
import type { Offer } from "./effect";
import { heroOf, surgeDie } from "../hero/hero";
import { rollKey, standing } from "../ledger/history";
import type { Change, Write } from "../ledger/writes";
import type { D20Roll } from "../world";

/** +1 on an own roll, -1 on an opponent's. */
export const direction = ({ against }: { against?: boolean }): 1 | -1 => (against ? -1 : 1);

/** An outcome with steps added, kept within what the roll can be (S29, S34). */
export const shifted = (degree: number, by: number, [low, high]: readonly [number, number]): number =>
  Math.min(high, Math.max(low, degree + by));

/** A roll's outcome, or what it would be with another face or a further bonus. */
export function outcomeOf(roll: D20Roll, face?: number, bonus?: number): number | null {
  const degree = roll.degree(face, bonus);
  return degree === null ? null : shifted(degree, roll.shift, roll.range);
}

export const rollWrite = (id: string, roll: D20Roll, change: Change): Write => ({
  type: "roll",
  doc: roll.message,
  id,
  index: roll.index,
  change,
});

function change({ roll }: Offer, { entry }: Draft, what: Change): void {
  if (roll) entry.writes.push(rollWrite(entry.id, roll, what));
}

/** B2 */
export function checkReroll({ roll, against }: Offer, { history }: Context): Verdict {
  if (!roll?.natural) return "no-die";
  const rerolls = standing(history, rollKey(roll), "use").filter(({ dice, armed }) => dice && !armed);
  const used = rerolls.some((earlier) => earlier.effect === "reroll" || !earlier.against === !against);
  return used || (roll.rerolled && !against) ? "already-rerolled" : undefined;
}

/** Throws one new d20 (B1): as a reroll, or as the second die of rolling twice. */
export function planDie(offer: Offer, draft: Draft): void {
  const { reroll } = offer.effect;
  const old = offer.roll?.natural ?? 0;
  const face = draft.chance.die(20);
  const keep = reroll === "new" ? "new" : offer.against ? "low" : "high";
  draft.entry.dice = { old, face, kept: { new: face, low: Math.min(old, face), high: Math.max(old, face) }[keep] };
  const spares = reroll && offer.against && offer.use.effect !== "reroll" ? true : undefined;
  change(offer, draft, { type: "die", face, keep, reroll: !!reroll, spares });
}

/** A flat check takes no modifiers. */
export const checkBonus = ({ roll, use }: Offer): Verdict => ((roll ?? use).kind === "flat" ? "wrong-roll" : undefined);

/** The faces of the die that an effect adds, if it adds one (M6). */
export const bonusDie = ({ effect, payer }: Offer, context: Context): number | undefined =>
  effect.bonus ? undefined : surgeDie(heroOf(context, payer).mythic?.tier ?? 1);

export function planBonus(offer: Offer, draft: Draft): void {
  const faces = bonusDie(offer, draft);
  const amount = (draft.entry.amount = faces ? draft.chance.die(faces) : (offer.effect.bonus ?? 0));
  change(offer, draft, { type: "bonus", amount, faces, effect: offer.use.effect });
}

/** Refuses a shift that would change nothing, but only where the payer knows the outcome (B5). */
export function checkShift(offer: Offer): Verdict {
  const { roll } = offer;
  if (!roll || roll.kind === "initiative") return "wrong-roll";
  const outcome = roll.shown ? outcomeOf(roll) : null;
  const after = outcomeOf({ ...roll, shift: roll.shift + direction(offer) });
  return outcome !== null && after === outcome ? "no-effect" : undefined;
}

export function planShift(offer: Offer, draft: Draft): void {
  change(offer, draft, { type: "shift", by: (draft.entry.amount = direction(offer)) });
}

/** The change that takes an armed effect off a roll that it went into before the die was thrown. */
export function without(roll: D20Roll, armed: Pick<Offer["use"], "effect" | "against">, bonus?: number): Change {
  if (bonus) return { type: "bonus", amount: -bonus, effect: armed.effect };
  return roll.twice === direction(armed) ? { type: "first" } : { type: "shift", by: 0 };
}

/** Plans an armed effect for the roll that it has met (B3). */
export function planArmed(offer: Offer, draft: Draft): void {
  const { roll, effect, armed = "" } = offer;
  const { entry } = draft;
  if (roll?.armed.includes(armed)) {
    const noted = rollWrite(entry.id, roll, { type: "shift", by: 0 });
    entry.amount = effect.bonus;
    entry.writes.push(noted);
    entry.undo = [rollWrite(armed, roll, without(roll, offer.use, effect.bonus))];
  } else if (effect.bonus) planBonus(offer, draft);
  else if (roll?.twice) change(offer, draft, { type: "first" });
  else planDie(offer, draft);
}
