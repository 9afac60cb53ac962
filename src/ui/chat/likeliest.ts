import type { Snapshot } from "../../foundry/read/snapshot";
import { TIERS } from "../../rules/model/shards";
import { odds } from "../../rules/use/odds";
import type { Offer } from "../../rules/model/offer";
import { type ButtonOptions, effectButton, type EffectButton } from "../cards/effect-button";
import { helps, isOverpaid } from "../cards/offers";

/** As many as fit across a message. */
const MOST_CARDS = 2;

/** A burn is for good, and a card that cannot better the outcome is no help, so neither is put forward. */
const isLikely = (context: Snapshot, offer: Offer): boolean =>
  offer.effect.currency !== "burn" && helps(context, offer) && odds(offer, context)?.better !== 0;

/** Lower is likelier: a sure thing, the lower shards, points, a shard that would leave the game, and overpaying. */
function rankOf(context: Snapshot, offer: Offer): number {
  const { tier } = offer.effect;
  if (isOverpaid(offer)) return TIERS.length + 2;
  if (tier === "miraculous") return TIERS.length + 1;
  if (odds(offer, context)?.better === 1) return -1;
  return tier ? TIERS.indexOf(tier) : TIERS.length;
}

/** The cards of a tray's first row, in their usual order. */
export function likeliestCards(context: Snapshot, offers: Offer[], options: ButtonOptions): EffectButton[] {
  const likely = offers.filter((offer) => isLikely(context, offer));
  const ranked = likely.toSorted((a, b) => rankOf(context, a) - rankOf(context, b)).slice(0, MOST_CARDS);
  return likely.filter((offer) => ranked.includes(offer)).map((offer) => effectButton(context, offer, options));
}
