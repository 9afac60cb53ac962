import { tiedHits } from "../damage/hits";
import { checkDamageTarget, damageTarget, diceBehind } from "../damage/reductions";
import { mayBeAttack } from "../effects/shared/range";
import type { Context, Verdict } from "../model/context";
import { rollKey, standing } from "../model/history";
import type { Offer } from "../model/offer";
import { rulesOf } from "../model/rule-set";
import type { D20Roll, DamageRoll, Posted } from "../model/world";
import { areOpponents, canHelp, isAmong, isGms, payerSees, same, sees } from "../sides";

/** Nobody learns anything about a roll that they cannot see, not even its kind or how many there are. */
function checkPosted({ world, user }: Context, message: string, roll: Posted | undefined): Verdict {
  if (!world.hasMessage(message)) return "invalid:message";
  const posted = roll ?? world.roll(message, 0) ?? world.damage(message, 0);
  if (posted && !sees(user.id, posted)) return "not-allowed";
  return roll ? undefined : "wrong-roll";
}

/** Notes whether any of these dice is a natural 1 or 20, and whether the payer can see one that is. */
function predestine(offer: Offer, context: Context, rolls: D20Roll[]): void {
  const binding = rolls.filter(({ natural }) => natural === 1 || natural === 20);
  if (!binding.length || !offer.effect.tier || !rulesOf(context.table).predestination) return;
  offer.predestined = binding.some((roll) => payerSees(context, offer.payer, roll)) ? "seen" : "hidden";
}

/** Works out whether a roll is the beneficiary's own, an ally's, or an opponent's against them. */
function relate(offer: Offer, context: Context, roll: D20Roll): Verdict {
  const { table, world } = context;
  const { effect, payer, use } = offer;
  const roller = world.creature(roll.roller ?? "");
  if (roller && !use.ally && canHelp(table, effect, payer, roller)) offer.beneficiary = roller;
  const { beneficiary } = offer;
  if (roller ? same(beneficiary, roller) : isGms(table, beneficiary) && !use.against) {
    return effect.whose === "enemy" ? "not-yours" : undefined;
  }
  offer.against = true;
  if (effect.whose === "own" || (roller && !areOpponents(table, beneficiary, roller))) return "not-yours";
  if (effect.whose) return ["attack", "save", "unknown"].includes(roll.kind) ? undefined : "wrong-roll";
  const affects = roll.against.length
    ? isAmong(context, beneficiary, roll.against)
    : roll.kind !== "initiative" && roll.kind !== "death";
  return affects ? undefined : "not-yours";
}

function resolveRoll(offer: Offer, context: Context): Verdict {
  const { message = "", roll: index = 0 } = offer.use;
  const roll = context.world.roll(message, index);
  const refusal = checkPosted(context, message, roll);
  // An armed effect meets its roll whoever can see it.
  if (!roll || (refusal && !offer.armed)) return refusal;
  offer.roll = roll;
  if (offer.effect.reroll) predestine(offer, context, [roll]);
  const isRescued = standing(context.history, rollKey(roll), "use").some(
    ({ effect }) => context.effects[effect].rescues,
  );
  return relate(offer, context, roll) ?? (!isRescued && (roll.open || context.user.gm) ? undefined : "closed");
}

function resolveDamage(offer: Offer, context: Context): Verdict {
  const { message, roll: index = 0, hit } = offer.use;
  const { beneficiary } = offer;
  const card = message ? context.world.damage(message, index) : undefined;
  const refusal = message && checkPosted(context, message, card);
  if (refusal) return refusal;
  if (!beneficiary.vitals.hp) return "no-hp";
  const target = damageTarget(context, beneficiary, card, hit);
  offer.hit = target.hit;
  offer.damage = target.damage;
  predestine(offer, context, diceBehind(context, beneficiary, target));
  return checkDamageTarget(context, beneficiary, target);
}

/** Finds the opponent's area effect that a move answers. */
function resolveArea(offer: Offer, context: Context, damage: DamageRoll): Verdict {
  const { beneficiary } = offer;
  const refusal = checkPosted(context, damage.message, damage);
  if (refusal) return refusal;
  offer.damage = damage;
  const roller = context.world.creature(damage.roller ?? "");
  if (roller && !areOpponents(context.table, beneficiary, roller)) return "not-yours";
  if (damage.against.length && !isAmong(context, beneficiary, damage.against)) return "not-yours";
  predestine(offer, context, diceBehind(context, beneficiary, { damage }));
  const isRescued = tiedHits(beneficiary, damage).some(({ rescue }) => rescue);
  return !isRescued && (damage.open || context.user.gm) ? undefined : "closed";
}

/** Finds the opponent's attack or area effect that a move answers. */
function resolveAction(offer: Offer, context: Context): Verdict {
  const { message = "", roll: index = 0, mode } = offer.use;
  const [d20, damage] = [context.world.roll(message, index), context.world.damage(message, index)];
  if (damage && !damage.hit && !mayBeAttack(d20)) return resolveArea(offer, context, damage);
  const refusal = resolveRoll(offer, context);
  if (!offer.against || !mayBeAttack(offer.roll)) return refusal ?? "wrong-roll";
  if (mode !== "follow") predestine(offer, context, [offer.roll]);
  return refusal;
}

/** Finds what a use acts on, and for whom. */
export function resolveTarget(offer: Offer, context: Context): Verdict {
  const { effect, use, armed } = offer;
  if (use.byHand) return undefined;
  if (effect.on === "roll" || armed) return resolveRoll(offer, context);
  if (effect.on === "damage") return resolveDamage(offer, context);
  return effect.answersAttack && use.message ? resolveAction(offer, context) : undefined;
}
