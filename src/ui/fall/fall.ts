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
import { helps, spoilsDraw, wastedLast } from "../cards/offers";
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

/** What a payer could do about a fall, whether they can pay or not. */
const answersBy = (context: Snapshot, payer: Creature, fallen: Creature): Offer[] =>
  offersFor(context, payer, { ally: same(payer, fallen) ? undefined : fallen.who.id })
    .filter((offer) => answersFall(offer) && !spoilsDraw(offer))
    .map((offer) => asFoundOut(onBestHit(context, offer)));

const cheapestFirst = (context: Snapshot, offers: Offer[]): Offer[] =>
  offers.toSorted((a, b) => costOf(context, a) - costOf(context, b));

/** The ways out of a fall that a creature could pay for itself, cheapest first. */
export function rescuesOf(context: Snapshot, fallen: Creature): Offer[] {
  const offers = isFalling(context, fallen) ? answersBy(context, fallen, fallen) : [];
  return cheapestFirst(context, offers).filter((offer) => helps(context, offer));
}

function fallOf(context: Snapshot, fallen: Creature, payers: Creature[]): Fall {
  const own = payers.some((payer) => same(payer, fallen));
  const offers = payers.flatMap((payer) => answersBy(context, payer, fallen));
  const usable = vacancy() ? [] : offers.filter(({ refusal }) => !refusal);
  const ways = usable.some((offer) => helps(context, offer)) ? wastedLast(context, cheapestFirst(context, usable)) : [];
  // A new hit, or a death, is a new question.
  const name = `fall ${fallen.who.id} ${fallen.hits.at(-1)?.id ?? ""} ${fallen.vitals.life}`;
  const state = (formOf(PROMPT).get(name) as Fall["state"] | undefined) ?? (own ? "open" : "folded");
  return { fallen, own, ways, refused: offers.filter(({ refusal }) => refusal), name, state };
}

/** The falls in the party, this player's own first. A GM has none, since the choice is the players'. */
export function fallsOf(context: Snapshot): Fall[] {
  if (context.user.gm) return [];
  const payers = mine(context);
  const fallen = distinct([...payers, ...party(context)]).filter((one) => isFalling(context, one));
  return fallen.map((one) => fallOf(context, one, payers));
}

/** While the panel of a fall is open, the ways out of it are offered there and nowhere else on the page. */
export function isLeftToFall(context: Snapshot, offer: Offer): boolean {
  if (!answersFall(offer) || !isFalling(context, offer.beneficiary)) return false;
  const fall = fallsOf(context).find(({ fallen }) => same(fallen, offer.beneficiary));
  return fall?.state === "open" && fall.ways.length > 0;
}
