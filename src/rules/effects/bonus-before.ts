import type { Effect } from "../model/effect";
import { planAlreadyInRoll } from "./shared/armed-roll";
import { BONUS, planBonus } from "./shared/bonus";

/** A large bonus to an own d20, bought before it is rolled. */
export const bonusBefore: Effect = {
  currency: "spend",
  action: "immediate",
  ...BONUS,
  on: "next",
  bonus: 4,
  plan: (offer, draft) => planAlreadyInRoll(offer, draft) ?? planBonus(offer, draft),
};
