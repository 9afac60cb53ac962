import type { Effect, Effects } from "../model/effect";
import { EFFECT_IDS, type EffectId } from "../model/effect-ids";
import type { RuleSet } from "../model/rule-set";
import * as all from "./all";

/** Every effect of both sets of rules, as written. */
export const EFFECTS: Effects = { ...all };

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
