import type { Effects } from "../model/effect";
import { bonusAfter } from "./bonus-after";
import { bonusBefore } from "./bonus-before";
import { burnEnemyReroll } from "./burn-enemy-reroll";
import { burnReroll } from "./burn-reroll";
import { cheatDeath } from "./cheat-death";
import { extraAction } from "./extra-action";
import { extraTurn } from "./extra-turn";
import { grantMajor } from "./grant-major";
import { halveDamage } from "./halve-damage";
import { mythicPower } from "./mythic-power";
import { negateDamage } from "./negate-damage";
import { recoverHp } from "./recover-hp";
import { reroll } from "./reroll";
import { rerollBest } from "./reroll-best";
import { retrySave } from "./retry-save";
import { rollTwice } from "./roll-twice";
import { shiftResult } from "./shift-result";
import { step } from "./step";
import { stride } from "./stride";
import { surge } from "./surge";
import { wardDeath } from "./ward-death";

/** Every effect of both sets of rules, as written. */
export const EFFECTS: Effects = {
  reroll,
  step,
  halveDamage,
  rollTwice,
  stride,
  negateDamage,
  rerollBest,
  extraAction,
  wardDeath,
  shiftResult,
  extraTurn,
  grantMajor,

  bonusBefore,
  bonusAfter,
  recoverHp,
  retrySave,
  cheatDeath,
  burnReroll,
  burnEnemyReroll,
  surge,
  mythicPower,
};
