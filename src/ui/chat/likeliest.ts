import type { Snapshot } from "../../foundry/read/snapshot";
import { TIERS } from "../../rules/model/shards";
import { odds } from "../../rules/use/odds";
import type { Offer } from "../../rules/model/offer";
import { type ButtonOptions, effectButton, type EffectButton } from "../cards/effect-button";
import { isOverpaid } from "../cards/offers";

const MOST_CARDS = 3;

/** The pixels across a message in the sidebar, and those that a card's frame, an icon and a warning take. */
const MESSAGE_WIDTH = 268;
const CARD_FRAME = 13;
const ICON_WIDTH = 16;
const WARNING_WIDTH = 102;

/** Measures text without laying out the page, which a chat log that is being built cannot afford. */
let ruler: { context: OffscreenCanvasRenderingContext2D | null; font: string } | undefined;

/** The same few names, prices and odds come up all evening. */
const widths = new Map<string, number>();

function measure(text: string, weight: number): number {
  ruler ??= { context: new OffscreenCanvas(0, 0).getContext("2d"), font: getComputedStyle(document.body).fontFamily };
  if (!ruler.context) return Infinity;
  ruler.context.font = `${weight} 12px ${ruler.font}`;
  return ruler.context.measureText(text).width;
}

function textWidth(text = "", weight = 400): number {
  const key = `${weight} ${text}`;
  const width = widths.get(key) ?? measure(text, weight);
  widths.set(key, width);
  return width;
}

function widthOf({ name, price, detail, odds, confirm }: EffectButton): number {
  const [nameWidth, priceWidth] = [textWidth(name, 700), ICON_WIDTH + textWidth(price)];
  const heading = odds.length > 1 ? nameWidth + priceWidth : Math.max(nameWidth, priceWidth);
  return CARD_FRAME + Math.max(heading, textWidth(detail, 700) + textWidth(odds[0]), confirm ? WARNING_WIDTH : 0);
}

/** Whether cards fit in one row, beside the button that unfolds the tray. */
function fitInRow(cards: EffectButton[]): boolean {
  const button = matchMedia("(pointer: coarse)").matches ? 40 : 24;
  return cards.reduce((sum, card) => sum + widthOf(card), button) <= MESSAGE_WIDTH;
}

/** A burn is for good, and a card that cannot better the outcome is no help, so neither is put forward. */
const isLikely = (context: Snapshot, offer: Offer): boolean =>
  !offer.refusal && offer.effect.currency !== "burn" && odds(offer, context)?.better !== 0;

/** Lower is likelier: a sure thing, the lower shards, points, a shard that would leave the game, and overpaying. */
function rankOf(context: Snapshot, offer: Offer): number {
  const { tier } = offer.effect;
  if (isOverpaid(offer)) return TIERS.length + 2;
  if (tier === "miraculous") return TIERS.length + 1;
  if (odds(offer, context)?.better === 1) return -1;
  return tier ? TIERS.indexOf(tier) : TIERS.length;
}

/** The two or three cards of a tray's first row, in their usual order. */
export function likeliestCards(context: Snapshot, offers: Offer[], options: ButtonOptions): EffectButton[] {
  const likely = offers.filter((offer) => isLikely(context, offer));
  const ranked = likely.toSorted((a, b) => rankOf(context, a) - rankOf(context, b)).slice(0, MOST_CARDS);
  const cards = new Map(ranked.map((offer) => [offer, effectButton(context, offer, options)]));
  const shown = ranked.length < MOST_CARDS || fitInRow([...cards.values()]) ? ranked : ranked.slice(0, -1);
  return likely.flatMap((offer) => (shown.includes(offer) && cards.get(offer)) || []);
}
