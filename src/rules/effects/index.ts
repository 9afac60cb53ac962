import * as body from "./body-effects";
import { checkReduction, planReduction } from "../damage/reductions";
import type { Effect } from "./effect";
import type { EffectId } from "../fields";
import * as roll from "./roll-effects";
import type { Tier } from "../pouch/shards";
import { planGrants, planInterruption } from "../combat/turn-commands";

type Kind = Omit<Effect, "currency">;

const REROLL: Kind = { on: "roll", reroll: "new", check: roll.checkReroll, plan: roll.planDie };
const BONUS: Kind = { on: "roll", whose: "own", action: "immediate", check: roll.checkBonus, plan: roll.planBonus };
const REDUCTION: Kind = { on: "damage", check: checkReduction, plan: planReduction };
const INTERRUPTION: Kind = { on: "self", announced: true, plan: planInterruption };

const shard = (tier: Tier, kind: Kind): Effect => ({ currency: "shard", tier, ...kind });

/** Whether two effects are both paid with shards, or both with points. */
export const sameCurrency = (a: EffectId, b: EffectId): boolean => !EFFECTS[a].tier === !EFFECTS[b].tier;

/** Every effect of both sets of rules. */
export const EFFECTS: Record<EffectId, Effect> = {
  reroll: shard("minor", REROLL),
  step: shard("minor", INTERRUPTION),
  halveDamage: shard("minor", REDUCTION),
  rollTwice: shard("moderate", { on: "next", plan: roll.planArmed }),
  stride: shard("moderate", INTERRUPTION),
  negateDamage: shard("moderate", REDUCTION),
  rerollBest: shard("major", { ...REROLL, reroll: "best" }),
  extraAction: shard("major", INTERRUPTION),
  wardDeath: shard("major", { on: "self", check: body.checkFalling, plan: body.planWard }),
  shiftResult: shard("miraculous", { on: "roll", check: roll.checkShift, plan: roll.planShift }),
  extraTurn: shard("miraculous", INTERRUPTION),
  grantMajor: shard("miraculous", { on: "self", announced: true, plan: planGrants }),

  bonusBefore: { currency: "spend", ...BONUS, on: "next", bonus: 4, plan: roll.planArmed },
  bonusAfter: { currency: "spend", ...BONUS, bonus: 2 },
  recoverHp: { currency: "spend", on: "self", action: "move", check: body.checkRecover, plan: body.planRecover },
  retrySave: { currency: "spend", on: "self", action: "move", check: body.checkRetry, plan: body.planRetry },
  cheatDeath: { currency: "burn", points: 2, on: "self", check: body.checkCheat, plan: body.planCheat },
  burnReroll: { currency: "burn", ...REROLL, whose: "own" },
  burnEnemyReroll: { currency: "burn", ...REROLL, whose: "enemy", action: "immediate" },
  surge: { currency: "expend", ...BONUS },
  mythicPower: { currency: "expend", on: "self", plan: () => undefined },
};
