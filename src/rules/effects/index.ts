import type { Effect, Effects } from "../model/effect";
import { EFFECT_IDS, type EffectId } from "../model/effect-ids";
import type { RuleSet } from "../model/rule-set";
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

/** Whether two effects are both paid with shards, or both with points. */
export const sameCurrency = (a: EffectId, b: EffectId): boolean =>
  (EFFECTS[a].currency === "shard") === (EFFECTS[b].currency === "shard");

/** A table can change only the numbers that an effect has: a shard effect never comes to cost points. */
function withHouseRule(written: Effect, rule?: RuleSet["effects"][string]): Effect {
  if (!rule) return written;
  const { off, tier, points, bonus } = rule;
  return {
    ...written,
    off,
    tier: written.tier && (tier ?? written.tier),
    points: written.tier ? undefined : (points ?? written.points),
    bonus: written.bonus && (bonus ?? written.bonus),
  };
}

/** The effects as a table's own rules have them. */
export function effectsUnder(rules?: RuleSet): Effects {
  if (!rules) return EFFECTS;
  return Object.fromEntries(EFFECT_IDS.map((id) => [id, withHouseRule(EFFECTS[id], rules.effects[id])])) as Effects;
}
