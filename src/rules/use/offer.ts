import { resolveTarget } from "./resolve-target";
import type { Use } from "../commands";
import type { Context, Verdict } from "../context";
import type { Offer } from "../effects/effect";
import { EFFECTS } from "../effects";
import { EFFECT_IDS, type EffectId } from "../fields";
import { checkLock, price } from "./price";
import { GM } from "../records";
import { areAllies, controls, holderOf, isGms, same, sees } from "../sides";
import { isTurn } from "../combat/turns";
import type { Creature } from "../world";

/** Whether an effect's set of rules is on. */
export const isOn = ({ settings }: Context, id: EffectId): boolean =>
  EFFECTS[id].tier ? settings.shards : settings.heroPoints;

function checkAlly(offer: Offer, { table, world }: Context): Verdict {
  const { use, payer, effect } = offer;
  const ally = use.ally ? world.creature(use.ally) : payer;
  if (!ally) return "invalid:actor";
  offer.beneficiary = ally;
  return same(payer, ally) || (effect.tier && areAllies(table, payer, ally)) ? undefined : "invalid:ally";
}

function check(offer: Offer, context: Context): Verdict {
  const { table } = context;
  const { use, effect, payer, holder } = offer;
  if (!controls(context, payer)) return "not-allowed";
  if (!isOn(context, use.effect)) return "rules-off";
  if (effect.tier && !table.session.open) return "no-session";
  if (use.against && effect.whose === "own") return "not-yours";
  const unresolved = checkAlly(offer, context) ?? resolveTarget(offer, context);
  if (unresolved) return unresolved;
  if (holder.id === GM && !isGms(table, offer.beneficiary)) return "not-allowed";
  const unpaid = price(offer, context);
  if (unpaid === "mythic") return unpaid;
  const unfit = use.byHand ? undefined : effect.check?.(offer, context);
  const offTurn = effect.action === "move" && payer.fight && !isTurn(table, payer.fight);
  // A choice that is still to be made comes last, so that it means the rest is in order.
  if (unfit && unfit !== "invalid:choice") return unfit;
  return unpaid ?? checkLock(offer, context) ?? (offTurn ? "not-your-turn" : unfit);
}

/** Works out one use. Offers and the queue both ask this, so a button and the rules cannot disagree. */
export function offerFor(context: Context, payer: Creature, use: Use, armed?: string): Offer {
  const effect = EFFECTS[use.effect];
  const holder = holderOf(context.table, payer);
  const pay = effect.tier ? [effect.tier] : [];
  const offer: Offer = { use, effect, payer, holder, beneficiary: payer, pay, ways: [], armed };
  offer.refusal = check(offer, context);
  return offer;
}

export type UseOptions = Omit<Use, "type" | "actor" | "effect">;

/** The effects that a set of options is about: those on its message, or else those that need none. */
function effectsFor({ world, user }: Context, { message, roll = 0, byHand }: UseOptions): EffectId[] {
  if (!message || byHand) return EFFECT_IDS.filter((id) => byHand === true || EFFECTS[id].on !== "roll");
  const [d20, damage] = [world.roll(message, roll), world.damage(message, roll)].map((r) => r && sees(user.id, r));
  return EFFECT_IDS.filter((id) =>
    EFFECTS[id].on === "roll" || id === "stride" ? d20 : EFFECTS[id].on === "damage" && damage,
  );
}

/** What a creature could use, each with its price or the reason why not. */
export const offersFor = (context: Context, payer: Creature, options: UseOptions = {}): Offer[] =>
  effectsFor(context, options)
    .filter((effect) => isOn(context, effect))
    .map((effect) => offerFor(context, payer, { ...options, type: "use", actor: payer.who.id, effect }));
