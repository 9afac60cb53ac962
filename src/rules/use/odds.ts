import type { Context } from "../context";
import type { Offer } from "../effects/effect";
import { bonusDie, direction, outcomeOf } from "../effects/roll-effects";

/** The exact chance that a use betters its roll's outcome for the beneficiary, where the asker may know it (B5). */
export function odds(offer: Offer, context: Context): number | undefined {
  const { roll, effect } = offer;
  const now =
    roll && effect.on === "roll" && ((roll.shown && !roll.dieHidden) || context.user.gm) ? outcomeOf(roll) : null;
  if (!roll || now === null) return undefined;
  const share = (faces: number, outcome: (face: number) => number | null): number =>
    Array.from({ length: faces }, (_, i) => outcome(i + 1) ?? now).filter((then) => (then - now) * direction(offer) > 0)
      .length / faces;
  // A die that betters the outcome is kept by either kind of reroll.
  if (effect.reroll) return share(20, (face) => outcomeOf(roll, face));
  if (effect.tier) return share(1, () => outcomeOf({ ...roll, shift: roll.shift + direction(offer) }));
  return share(bonusDie(offer, context) ?? 1, (face) => outcomeOf(roll, undefined, effect.bonus ?? face));
}
