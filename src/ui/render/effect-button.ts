import type { Snapshot } from "../../foundry/read/snapshot";
import { cheatedHp, recoveredHp, wardedHp } from "../../rules/effects/body-effects";
import type { Use } from "../../rules/commands";
import { reduced } from "../../rules/damage/reductions";
import type { Offer } from "../../rules/effects/effect";
import { heroOf } from "../../rules/hero/hero";
import { odds } from "../../rules/use/odds";
import { shardsTaken } from "../../rules/use/price";
import { bonusDie } from "../../rules/effects/roll-effects";
import { size, type Tier, TIERS } from "../../rules/pouch/shards";
import { pref, pressed } from "./form-state";
import { effectName, explainWhy, percent, plural, priceOf, t } from "./text";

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
  const { use, hit, beneficiary } = offer;
  const { vitals } = beneficiary;
  if (use.byHand) return undefined;
  if (hit) return `${hit.amount} → ${reduced(hit.amount, use.effect)}`;
  if (use.effect === "surge") return `+d${bonusDie(offer, context) ?? ""}`;
  if (use.effect === "recoverHp" && !offer.refusal) return t("card.heals", { hp: recoveredHp(vitals) });
  if (use.effect === "cheatDeath") return t("card.leaves", { hp: cheatedHp(vitals) });
  if (use.effect === "wardDeath") {
    return plural("card.wards", size(shardsTaken(offer, context)), { hp: wardedHp(vitals) });
  }
  if (use.against) return t("card.against");
  return use.mode && t(`card.${use.mode}`);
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
  const chance = offer.refusal ? undefined : odds(offer, context);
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
