import type { Effect } from "../model/effect";
import { BONUS } from "./shared/bonus";

/** A small bonus to an own d20, bought after the result is known. */
export const bonusAfter: Effect = { currency: "spend", action: "immediate", ...BONUS, bonus: 2 };
