import type { Context, Draft, Verdict } from "./context";
import type { Quote } from "./effect";
import { heroOf, surgeDie } from "./hero";
import { rollKey, standing } from "./history";
import type { Change, Step } from "./steps";
import type { D20Roll } from "./world";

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

export const rollStep = (id: string, roll: D20Roll, change: Change): Step => ({
  type: "roll",
  doc: roll.message,
  id,
  index: roll.index,
  change,
});

function change({ roll }: Quote, { entry }: Draft, what: Change): void {
  if (roll) entry.steps.push(rollStep(entry.id, roll, what));
}

/** B2 */
export function checkReroll({ roll, against }: Quote, { history }: Context): Verdict {
  if (!roll?.natural) return "no-die";
  const rerolls = standing(history, rollKey(roll), "use").filter(({ dice, armed }) => dice && !armed);
  const used = rerolls.some((earlier) => earlier.effect === "reroll" || !earlier.against === !against);
  return used || (roll.rerolled && !against) ? "already-rerolled" : undefined;
}

/** Throws one new d20 (B1): as a reroll, or as the second die of rolling twice. */
export function planDie(quote: Quote, draft: Draft): void {
  const { reroll } = quote.effect;
  const old = quote.roll?.natural ?? 0;
  const face = draft.chance.die(20);
  const keep = reroll === "new" ? "new" : quote.against ? "low" : "high";
  draft.entry.dice = { old, face, kept: { new: face, low: Math.min(old, face), high: Math.max(old, face) }[keep] };
  const spares = reroll && quote.against && quote.use.effect !== "reroll" ? true : undefined;
  change(quote, draft, { type: "die", face, keep, reroll: !!reroll, spares });
}

/** A flat check takes no modifiers. */
export const checkBonus = ({ roll, use }: Quote): Verdict => ((roll ?? use).kind === "flat" ? "wrong-roll" : undefined);

/** The faces of the die that an effect adds, if it adds one (M6). */
export const bonusDie = ({ effect, payer }: Quote, context: Context): number | undefined =>
  effect.bonus ? undefined : surgeDie(heroOf(context, payer).mythic?.tier ?? 1);

export function planBonus(quote: Quote, draft: Draft): void {
  const faces = bonusDie(quote, draft);
  const amount = (draft.entry.amount = faces ? draft.chance.die(faces) : (quote.effect.bonus ?? 0));
  change(quote, draft, { type: "bonus", amount, faces, effect: quote.use.effect });
}

/** Refuses a shift that would change nothing, but only where the payer knows the outcome (B5). */
export function checkShift(quote: Quote): Verdict {
  const { roll } = quote;
  if (!roll || roll.kind === "initiative") return "wrong-roll";
  const outcome = roll.shown ? outcomeOf(roll) : null;
  const after = outcomeOf({ ...roll, shift: roll.shift + direction(quote) });
  return outcome !== null && after === outcome ? "no-effect" : undefined;
}

export function planShift(quote: Quote, draft: Draft): void {
  change(quote, draft, { type: "shift", by: (draft.entry.amount = direction(quote)) });
}

/** The change that takes an armed effect off a roll that it went into before the die was thrown. */
export function without(roll: D20Roll, armed: Pick<Quote["use"], "effect" | "against">, bonus?: number): Change {
  if (bonus) return { type: "bonus", amount: -bonus, effect: armed.effect };
  return roll.twice === direction(armed) ? { type: "first" } : { type: "shift", by: 0 };
}

/** Plans an armed effect for the roll that it has met (B3). */
export function planArmed(quote: Quote, draft: Draft): void {
  const { roll, effect, armed = "" } = quote;
  const { entry } = draft;
  if (roll?.armed.includes(armed)) {
    const noted = rollStep(entry.id, roll, { type: "shift", by: 0 });
    entry.amount = effect.bonus;
    entry.steps.push(noted);
    entry.undo = [rollStep(armed, roll, without(roll, quote.use, effect.bonus))];
  } else if (effect.bonus) planBonus(quote, draft);
  else if (roll?.twice) change(quote, draft, { type: "first" });
  else planDie(quote, draft);
}
