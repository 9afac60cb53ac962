import { MODULE_ID } from "../../util/module-id";
import type { Edit } from "../adapter";

/** An edited `CheckRoll` as it is stored, with the options that the system reads back from it. */
export function storedRoll({ data, degree, rerolled, bonuses }: Edit, more: object = {}): string {
  const options: Record<string, unknown> = { ...data.options, ...more };
  if (degree !== null) options.degreeOfSuccess = degree;
  // This takes the system's own reroll out of the card's menu.
  if (rerolled) options.isReroll = true;
  // A reroll with a mythic point builds its formula from this number.
  for (const { amount } of bonuses) options.totalModifier = (Number(options.totalModifier) || 0) + amount;
  return JSON.stringify({ ...data, options });
}

/** The bonuses that were bought for a check, as entries of its list of modifiers. */
export const bonusModifiers = ({ bonuses }: Edit): { slug: string; label: string; modifier: number }[] =>
  bonuses.map(({ label, amount }) => ({ slug: MODULE_ID, label, modifier: amount }));
