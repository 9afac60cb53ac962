import type { Effect } from "../model/effect";
import { REROLL } from "./shared/new-die";

/** Has an enemy reroll an attack or a save, whoever it is against. The new die stands. */
export const burnEnemyReroll: Effect = { currency: "burn", action: "immediate", ...REROLL, whose: "enemy" };
