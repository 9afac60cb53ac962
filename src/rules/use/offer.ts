import { isTurn } from "../combat/turns";
import { isAwake } from "../damage/falls";
import type { Context, Verdict } from "../model/context";
import type { Effect } from "../model/effect";
import { EFFECT_IDS, type EffectId } from "../model/effect-ids";
import { GM } from "../model/fields";
import type { Offer, Use } from "../model/offer";
import type { Creature, RollKind } from "../model/world";
import { knowsOf } from "../secrets";
import { canHelp, controls, holderOf, isGms, same, sees } from "../sides";
import { checkLock } from "./lock";
import { price } from "./price";
import { checkFace } from "./real-dice";
import { resolveTarget } from "./resolve-target";

/** Whether an effect is in play: its set of rules is on, and the table has not taken it out. */
export function isOn({ settings, effects }: Context, id: EffectId): boolean {
  const { tier, off } = effects[id];
  return !off && (tier ? settings.shards : settings.heroPoints);
}

function resolveAlly(offer: Offer, context: Context): Verdict {
  const { use, payer, effect } = offer;
  const ally = use.ally ? context.world.creature(use.ally) : payer;
  if (!ally || !knowsOf(context, ally.who)) return "invalid:actor";
  offer.beneficiary = ally;
  return same(payer, ally) || canHelp(context.table, effect, payer, ally) ? undefined : "invalid:ally";
}

/** The kinds of own roll that can have decided a death. */
const FATAL_ROLLS: RollKind[] = ["save", "death", "flat", "unknown"];

/** Whether a use could bring back its dead payer: a rescue, or a change to the damage or the roll that killed them. */
export function isWayBack({ effect, payer, beneficiary, roll, against, use }: Offer): boolean {
  if (!same(payer, beneficiary) && payer.vitals.life === "dead") return false;
  if (effect.on !== "roll") return !!effect.rescues || effect.on === "damage";
  return !!use.byHand || !!against || (!!roll && FATAL_ROLLS.includes(roll.kind));
}

/** The unconscious take no actions, and the dead get nothing but a way back. */
function checkAble(offer: Offer): Verdict {
  const { effect, payer, beneficiary } = offer;
  if (effect.needsAwake && !isAwake(beneficiary.vitals)) return "cannot-act";
  const someoneIsDead = [payer, beneficiary].some(({ vitals }) => vitals.life === "dead");
  return someoneIsDead && !isWayBack(offer) ? "cannot-act" : undefined;
}

/** A move action needs the creature's own turn. */
const checkTurn = ({ effect, payer: { fight } }: Offer, { table }: Context): Verdict =>
  effect.action === "move" && fight && !isTurn(table, fight) ? "not-your-turn" : undefined;

/** Whether the asker may ask for this at all, and what it would act on. */
function checkRequest(offer: Offer, context: Context): Verdict {
  const { table } = context;
  const { use, effect, payer, holder } = offer;
  if (!controls(context, payer)) return "not-allowed";
  if (!isOn(context, use.effect)) return "rules-off";
  if (effect.tier && !table.session.open) return "no-session";
  if (use.against && effect.whose === "own") return "not-yours";
  const unresolved = resolveAlly(offer, context) ?? resolveTarget(offer, context) ?? checkFace(offer, context);
  if (unresolved) return unresolved;
  return holder.id === GM && !isGms(table, offer.beneficiary) ? "not-allowed" : undefined;
}

/** Of several reasons to refuse, it gives the one that will stand longest. */
function check(offer: Offer, context: Context): Verdict {
  const refusal = checkRequest(offer, context);
  if (refusal) return refusal;
  const unpaid = price(offer, context);
  if (unpaid === "mythic") return unpaid;
  const unfit = checkAble(offer) ?? (offer.use.byHand ? undefined : offer.effect.check?.(offer, context));
  if (!unfit && !offer.use.byHand) offer.leaves = offer.effect.leaves?.(offer, context);
  // A choice that is still to be made comes last, so that it means the rest is in order.
  if (unfit && unfit !== "invalid:choice") return unfit;
  return unpaid ?? checkLock(offer, context) ?? checkTurn(offer, context) ?? unfit;
}

/** Works out one use. Buttons and the queue both ask this, so a button and the rules cannot disagree. */
export function offerFor(context: Context, payer: Creature, use: Use, armed?: string): Offer {
  const effect = context.effects[use.effect];
  const holder = holderOf(context.table, payer);
  const pay = effect.tier ? [effect.tier] : [];
  const offer: Offer = { use, effect, payer, holder, beneficiary: payer, pay, ways: [], armed };
  offer.refusal = check(offer, context);
  return offer;
}

export type UseOptions = Omit<Use, "type" | "actor" | "effect">;

/** The effects that a set of options is about: those on its message, or else those that need none. */
function effectsFor({ world, user, effects }: Context, { message, roll = 0, byHand }: UseOptions): readonly EffectId[] {
  if (byHand) return EFFECT_IDS;
  if (!message) return EFFECT_IDS.filter((id) => effects[id].on !== "roll");
  const [d20, damage] = [world.roll(message, roll), world.damage(message, roll)].map((r) => r && sees(user.id, r));
  const fits = ({ on, answersAttack }: Effect): boolean =>
    on === "damage" ? !!damage : on === "roll" ? !!d20 : !!answersAttack && !!(d20 ?? damage);
  return EFFECT_IDS.filter((id) => fits(effects[id]));
}

/** What a creature could use, each with its price or the reason why not. */
export const offersFor = (context: Context, payer: Creature, options: UseOptions = {}): Offer[] =>
  effectsFor(context, options)
    .filter((effect) => isOn(context, effect))
    .map((effect) => offerFor(context, payer, { ...options, type: "use", actor: payer.who.id, effect }));
