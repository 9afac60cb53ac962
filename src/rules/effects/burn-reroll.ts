import type { Effect } from "../model/effect";
import { REROLL } from "./shared/new-die";

/** Rerolls an own d20 after the result is known. The new die stands. */
export const burnReroll: Effect = { currency: "burn", ...REROLL, whose: "own" };
