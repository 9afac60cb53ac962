import { heroOf, surgeDie } from "../hero/hero";
import type { Context } from "../model/context";
import { facesOf, outcomeOf } from "../model/degrees";
import type { Effect } from "../model/effect";
import type { Offer } from "../model/offer";
import { BONUS, planBonus } from "./shared/bonus";
import { throwerFor } from "./shared/change-roll";

const sidesFor = ({ payer }: Offer, context: Context): number => surgeDie(heroOf(context, payer).mythic?.tier ?? 1);

/** Adds a die to an own d20 after the result is known. The die grows with the mythic tier. */
export const surge: Effect = {
  currency: "expend",
  action: "immediate",
  ...BONUS,
  die: sidesFor,
  plan(offer, draft) {
    const sides = sidesFor(offer, draft);
    return planBonus(offer, draft, throwerFor(offer, draft, sides)(), sides);
  },
  odds: (offer, roll, context) => facesOf(sidesFor(offer, context)).map((face) => outcomeOf(roll, undefined, face)),
  preview: (offer, context) => ({ key: "card.die", values: { sides: sidesFor(offer, context) } }),
};
