import { vacancy } from "../../foundry/election/serving-tab";
import type { Snapshot } from "../../foundry/read/snapshot";
import type { EffectId } from "../../rules/model/effect-ids";
import type { Effect } from "../../rules/model/effect";
import { heroOf } from "../../rules/hero/hero";
import { handOf } from "../../rules/pouch/pouch";
import { size, type Tier } from "../../rules/model/shards";
import { knownPreview } from "../../rules/secrets";
import { odds } from "../../rules/use/odds";
import type { Offer } from "../../rules/model/offer";
import { isOn } from "../../rules/use/offer";
import { type Glyph, glyphOf } from "../words/pictures";
import { wordsOf } from "../words/phrase";
import { effectHint, effectName, explainWhy, percent, plural, priceOf, shownName, t } from "../words/text";
import { isNeedless, wastesPrice } from "./offers";
import { asFoundOut, targetOf } from "./predestined";
import type { UseRequest } from "./use-effect";

/** The card of an effect, for the partial `cards/effect-button`. */
export interface EffectButton {
  effect: EffectId;
  currency: Effect["currency"];
  tier?: Tier;
  glyph: Glyph;
  name: string;
  /** What the effect does in general. */
  hint: string;
  icons: string[];
  price: string;
  /** What it would do this time, such as "9 → 4". */
  detail?: string;
  /** The chance that it betters the outcome and, where it can, that it worsens it. */
  odds: string[];
  /** The request that a click sends, as JSON. */
  request?: string;
  target?: string;
  /** What else the price would cost, in short and in full. */
  caution?: { short: string; full: string };
  /** The warning of a card that takes a second click. */
  confirm?: string;
  /** Why it cannot be used now. */
  why?: string;
}

export interface ButtonOptions {
  /** The viewer could be paying for more than one creature, so the price says whose it is. */
  namePayer?: boolean;
  /** There is little room, so the price leaves out the word for a point. */
  brief?: boolean;
}

/** What a click on an offer's card asks for. It names the payment, so that no other is taken than the one shown. */
export function requestOf({ use, effect, pay }: Offer): UseRequest {
  const request: UseRequest & { type?: string } = { ...use, ...(effect.tier && { pay }) };
  delete request.type;
  return request;
}

/** How many shards an offer takes, where it empties a hand that holds more than its price. */
function wholeHandOf({ table }: Snapshot, { effect, holder, pay }: Offer): number | undefined {
  const held = size(handOf(table, holder.id));
  return effect.emptiesHand && held > pay.length ? held : undefined;
}

/** A card that destroys a shard, empties a hand or burns a point says so, and takes a second click. */
export function warningOf(context: Snapshot, offer: Offer): string | undefined {
  const { effect, payer } = offer;
  const held = wholeHandOf(context, offer);
  if (held) return plural("confirm.empty", held);
  if (effect.tier === "miraculous") return t("confirm.destroy");
  if (effect.currency !== "burn") return undefined;
  const isLast = heroOf(context, payer).mythic?.perDay === (effect.points ?? 1);
  return t(isLast ? "confirm.mortal" : "confirm.burn");
}

/** A card says so beforehand if it would be wasted, or if its points would leave too few to cheat death with. */
export function cautionOf(context: Snapshot, offer: Offer): EffectButton["caution"] {
  const { effect, payer, beneficiary, refusal } = offer;
  if (isNeedless(context, offer)) return { short: t("card.needless"), full: t("card.needlessInFull") };
  if (wastesPrice(context, offer))
    return { short: t("card.wasted"), full: t("card.wastedInFull", { who: shownName(context, beneficiary.who) }) };
  if (refusal || effect.tier || effect.rescues || !isOn(context, "cheatDeath")) return undefined;
  const { available, mythic } = heroOf(context, payer);
  const spare = (mythic?.left ?? available) - (context.effects.cheatDeath.points ?? 1);
  if (spare < 0 || spare >= (effect.points ?? 1)) return undefined;
  const values = { effect: effectName("cheatDeath") };
  return { short: t("card.caution", values), full: t("card.cautionInFull", values) };
}

function whyOf({ refusal, effect, payer, use }: Offer): string | undefined {
  if (refusal === "locked" && payer.fight) return t(effect.tier ? "lock.shard" : "lock.hero");
  if (refusal === "cannot-pay" && use.ally) return t("card.needsPair");
  if (refusal === "full-hp" && payer.vitals.max === undefined) return t("card.noMaximum");
  const why = refusal ?? vacancy();
  return why && explainWhy(why);
}

/** Only a die that must stand can make things worse, so only its card gives both sides. */
function oddsOf(context: Snapshot, offer: Offer): string[] {
  const chances = offer.refusal ? undefined : odds(offer, context);
  if (!chances) return [];
  const sides = chances.worse || offer.effect.reroll === "new" ? (["better", "worse"] as const) : (["better"] as const);
  return sides.map((side) => t(`card.${side}`, { chance: percent(chances[side]) }));
}

/** The card of an effect that nobody is about to use: what it does, at its usual price. */
export function plainButton(context: Snapshot, id: EffectId): EffectButton {
  const effect = context.effects[id];
  const { currency, tier, points = 1 } = effect;
  const price = priceOf(effect, tier ? [tier] : [], points);
  return {
    effect: id,
    currency,
    tier,
    glyph: glyphOf(id),
    name: effectName(id),
    hint: effectHint(id),
    odds: [],
    ...price,
  };
}

export function effectButton(context: Snapshot, asked: Offer, { namePayer, brief }: ButtonOptions = {}): EffectButton {
  const offer = asFoundOut(asked);
  const { use, effect, payer, pay, refusal } = offer;
  const { points = 1, tier, currency } = effect;
  const mythic = !tier && !!heroOf(context, payer).mythic;
  const full = priceOf(effect, pay, points, mythic);
  const usual = brief && !tier ? t(`price.brief.${currency}`, { n: points }) : full.price;
  const held = refusal ? undefined : wholeHandOf(context, offer);
  const price = held ? t("price.wholeHand", { n: held }) : usual;
  const foreseeable = !use.byHand && (!refusal || refusal === "locked" || refusal === "predestined");
  const preview = foreseeable ? knownPreview(context, offer) : undefined;
  return {
    ...plainButton(context, use.effect),
    name: effectName(use.effect, offer.against),
    icons: full.icons,
    price: namePayer ? t("price.paidBy", { price, who: shownName(context, payer.who) }) : price,
    target: targetOf(offer),
    caution: cautionOf(context, offer),
    detail: preview && wordsOf(preview),
    odds: oddsOf(context, offer),
    request: JSON.stringify(requestOf(offer)),
    confirm: warningOf(context, offer),
    why: whyOf(offer),
  };
}
