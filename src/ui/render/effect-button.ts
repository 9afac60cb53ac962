import type { Snapshot } from "../../foundry/read/snapshot";
import type { Use } from "../../rules/commands";
import { heroOf } from "../../rules/hero/hero";
import { type Tier, TIERS } from "../../rules/pouch/shards";
import { odds } from "../../rules/use/odds";
import type { Offer } from "../../rules/use/offer";
import { pref, pressed } from "./form-state";
import { effectName, explainWhy, percent, priceOf, t } from "./text";
import { wordsOf } from "./phrase";

/** A shard card or a hero point's button, ready for its template. */
export interface EffectButton {
  key: string;
  effect: string;
  /** The request that a click sends. */
  request: Omit<Use, "type">;
  /** What the second click will do, for a card that takes one. */
  confirm?: string;
  /** Why it cannot be used now. */
  why?: string;
}

/** Whether a card is worth showing: it can be used, or could but for something that passes. */
export const isShown = ({ refusal, payer }: Offer): boolean =>
  !refusal || refusal === "predestined" || (refusal === "locked" && !!payer.fight);

/** The cheapest payment, or the cheapest with a shard as high as the user has asked to pay with (S17). */
function paymentOf({ pay, ways }: Offer): Tier[] {
  const floor = TIERS.indexOf(pref("floor") as Tier);
  return ways.find((way) => floor >= 0 && way.some((tier) => TIERS.indexOf(tier) >= floor)) ?? pay;
}

/** What a card will do, where a number says it best. */
function detailOf(context: Snapshot, offer: Offer): string | undefined {
  const phrase = offer.use.byHand ? undefined : offer.effect.preview?.(offer, context);
  return phrase && wordsOf(phrase);
}

/** A card that burns a point or destroys a shard says so, and takes a second click. */
function warningOf(context: Snapshot, { effect, payer }: Offer): string | undefined {
  if (effect.tier === "miraculous") return t("confirm.destroy");
  if (effect.currency !== "burn") return undefined;
  const last = heroOf(context, payer).mythic?.perDay === (effect.points ?? 1);
  return t(last ? "confirm.mortal" : "confirm.burn");
}

function whyOf({ refusal, effect }: Offer): string | undefined {
  if (refusal === "locked") return t(effect.tier ? "lock.shard" : "lock.hero");
  return refusal && refusal !== "invalid:choice" ? explainWhy(refusal) : undefined;
}

export function effectButton(context: Snapshot, offer: Offer, extra: Partial<Use> = {}, detail?: string): EffectButton {
  const { use, effect, payer } = offer;
  const pay = paymentOf(offer);
  const { type, ...fields } = { ...use, ...extra };
  const key = [type, ...Object.values(fields)].join();
  const request = { ...fields, ...(effect.tier && { pay }) };
  const chance = offer.refusal ? undefined : odds(offer, context)?.better;
  const view = {
    ...priceOf(effect, pay, effect.points ?? 1, !effect.tier && !!heroOf(context, payer).mythic),
    json: JSON.stringify(request),
    currency: effect.currency,
    tier: effect.tier,
    name: effectName(use.effect),
    hint: t(`effect.${use.effect}.hint`),
    detail: detail ?? detailOf(context, offer),
    odds: chance === undefined ? undefined : percent(chance),
    confirming: pressed.confirming === key,
    busy: pressed.busy.has(key),
  };
  return { ...view, key, effect: use.effect, request, confirm: warningOf(context, offer), why: whyOf(offer) };
}

export interface Row {
  title?: string;
  cards: EffectButton[];
  whys: string[];
}

/** A row of cards under a heading, with each reason why one cannot be used said once. */
export const rowOf = (cards: EffectButton[], title?: string): Row[] =>
  cards.length ? [{ title, cards, whys: [...new Set(cards.flatMap(({ why }) => why ?? []))] }] : [];
