import * as v from "valibot";
import type { EffectId } from "../../api-types";

export type { EffectId };

/** The id of every effect of both sets of rules, in the order in which they are shown. */
export const EFFECT_IDS = [
  "reroll",
  "step",
  "halveDamage",
  "rollTwice",
  "stride",
  "negateDamage",
  "rerollBest",
  "extraAction",
  "wardDeath",
  "shiftResult",
  "extraTurn",
  "grantMajor",
  "bonusBefore",
  "bonusAfter",
  "recoverHp",
  "retrySave",
  "cheatDeath",
  "burnReroll",
  "burnEnemyReroll",
  "surge",
  "mythicPower",
] as const;

/** The id of an effect that this version has. */
export const effect: v.GenericSchema<EffectId> = v.picklist(EFFECT_IDS);
