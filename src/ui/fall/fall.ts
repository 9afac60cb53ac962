/** Who has fallen, what this player could do about it, and whether the panel that offers it is open. */
import { vacancy } from "../../foundry/election/serving-tab";
import type { Snapshot } from "../../foundry/read/snapshot";
import { isFalling } from "../../rules/damage/falls";
import type { Offer } from "../../rules/model/offer";
import { tally, TIERS } from "../../rules/model/shards";
import type { Creature } from "../../rules/model/world";
import { handOf } from "../../rules/pouch/pouch";
import { distinct, same } from "../../rules/sides";
import { offerFor, offersFor } from "../../rules/use/offer";
import { spoilsDraw, wastesPrice } from "../cards/offers";
import { mine, party } from "../cards/people";
import { asFoundOut } from "../cards/predestined";
import { formOf } from "../controls/slots";

/** The key of the panel's slot, whose form state notes what was unfolded or waved away. */
export const PROMPT = "prompt";

export interface Fall {
  fallen: Creature;
  /** The character is this player's own. */
  own: boolean;
  /** What this player can pay for now, cheapest first, with whatever would be wasted last. Empty unless one would help. */
  ways: Offer[];
  /** What they cannot. */
  refused: Offer[];
  /** Its name in the form state. The value says how the user has left it. */
  name: string;
  state: "open" | "folded" | "dismissed";
}

/** A number to sort prices by: shards by their highest tier and then their number, and a burn after any shards. */
function costOf({ table }: Snapshot, { effect, holder, pay }: Offer): number {
  if (!effect.tier) return Number.MAX_SAFE_INTEGER;
  const taken = effect.emptiesHand ? handOf(table, holder.id) : tally(pay);
  return TIERS.reduce((cost, tier, rank) => cost + taken[tier] * 100 ** rank, 0);
}

const helps = (context: Snapshot, offer: Offer): boolean => !offer.refusal && !wastesPrice(context, offer);

/** A reduction is for the latest hit, unless it would help only on an earlier one. */
function onBestHit(context: Snapshot, offer: Offer): Offer {
  const { effect, payer, beneficiary, use } = offer;
  if (effect.on !== "damage" || helps(context, offer)) return offer;
  const onEach = beneficiary.hits
    .filter(({ open }) => open)
    .map(({ id }) => offerFor(context, payer, { ...use, hit: id }));
  return onEach.findLast((other) => helps(context, other)) ?? offer;
}

/** Whether an offer answers a fall: a rescue, or a reduction of anything but damage that is still to come. */
const answersFall = ({ effect, hit, damage, use }: Offer): boolean =>
  !use.byHand && (!!effect.rescues || (effect.on === "damage" && (!!hit || !damage)));

const answersBy = (context: Snapshot, payer: Creature, fallen: Creature): Offer[] =>
  offersFor(context, payer, { ally: same(payer, fallen) ? undefined : fallen.who.id })
    .filter((offer) => answersFall(offer) && !spoilsDraw(offer))
    .map((offer) => asFoundOut(onBestHit(context, offer)));

/** The ways out of a fall that a creature could pay for itself, cheapest first. */
export function rescuesOf(context: Snapshot, fallen: Creature): Offer[] {
  const offers = isFalling(context, fallen) ? answersBy(context, fallen, fallen) : [];
  return offers.filter((offer) => helps(context, offer)).sort((a, b) => costOf(context, a) - costOf(context, b));
}

/** A creature's fall as this user has it. A GM has none, since the choice is the players'. */
function fallOf(context: Snapshot, fallen: Creature): Fall | undefined {
  if (context.user.gm || !isFalling(context, fallen)) return undefined;
  const payers = mine(context);
  const own = payers.some((payer) => same(payer, fallen));
  const offers = payers.flatMap((payer) => answersBy(context, payer, fallen));
  const usable = vacancy() ? [] : offers.filter(({ refusal }) => !refusal);
  const waste = (offer: Offer): number => Number(wastesPrice(context, offer));
  const ways = usable.some((offer) => helps(context, offer))
    ? usable.sort((a, b) => waste(a) - waste(b) || costOf(context, a) - costOf(context, b))
    : [];
  // A new hit, or a death, is a new question.
  const name = `fall ${fallen.who.id} ${fallen.hits.at(-1)?.id ?? ""} ${fallen.vitals.life}`;
  const state = (formOf(PROMPT).get(name) as Fall["state"] | undefined) ?? (own ? "open" : "folded");
  return { fallen, own, ways, refused: offers.filter(({ refusal }) => refusal), name, state };
}

/** The falls in the party, this player's own first. */
export const fallsOf = (context: Snapshot): Fall[] =>
  context.user.gm ? [] : distinct([...mine(context), ...party(context)]).flatMap((one) => fallOf(context, one) ?? []);

/** While the panel of a fall is open, the ways out of it are offered there and nowhere else on the page. */
export function isLeftToFall(context: Snapshot, offer: Offer): boolean {
  if (!answersFall(offer) || !isFalling(context, offer.beneficiary)) return false;
  const fall = fallsOf(context).find(({ fallen }) => same(fallen, offer.beneficiary));
  return fall?.state === "open" && fall.ways.length > 0;
}
