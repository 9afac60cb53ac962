import type { Snapshot } from "../../foundry/read/snapshot";
import { isFalling } from "../../rules/damage/falls";
import { handOf } from "../../rules/pouch/pouch";
import { tally, TIERS } from "../../rules/model/shards";
import { distinct, same } from "../../rules/sides";
import type { Offer } from "../../rules/model/offer";
import { offersFor } from "../../rules/use/offer";
import type { Creature } from "../../rules/model/world";
import { effectButton, type EffectButton } from "../cards/effect-button";
import type { FormState } from "../controls/form-state";
import { isWithinReach, spoilsDraw } from "../cards/offers";
import { mine, party } from "../cards/people";
import { shownName, t } from "../words/text";

/** The ways out of one character's fall. */
interface FallView {
  title: string;
  /** A rescue has consequences, so its card says what it does. */
  cards: (EffectButton & { explained: boolean })[];
  /** The name under which the form state notes that this offer was waved away. */
  dismiss: string;
}

/** A number to sort prices by: shards by their highest tier and then their number, and a burn after any shards. */
function costOf({ table }: Snapshot, { effect, holder, pay }: Offer): number {
  if (!effect.tier) return Number.MAX_SAFE_INTEGER;
  const taken = effect.emptiesHand ? handOf(table, holder.id) : tally(pay);
  return TIERS.reduce((cost, tier, rank) => cost + taken[tier] * 100 ** rank, 0);
}

/** Whether a reduction would put a fallen creature back on its feet, or at least bring it back from the dead. */
const helps = ({ hit, leaves, beneficiary }: Offer): boolean =>
  !!hit && !!leaves && (leaves.life === "up" || (beneficiary.vitals.life === "dead" && leaves.life !== "dead"));

/** What one creature could pay for that would end a fall, now or once its lock lifts. */
function rescuesBy(context: Snapshot, payer: Creature, fallen: Creature): Offer[] {
  const ally = same(payer, fallen) ? undefined : fallen.who.id;
  const rescues = (offer: Offer): boolean => !!offer.effect.rescues || helps(offer);
  return offersFor(context, payer, { ally }).filter(
    (offer) => isWithinReach(offer) && !spoilsDraw(offer) && rescues(offer),
  );
}

/** Every way out of a fall that these creatures could pay for, cheapest first. */
export function rescuesOf(context: Snapshot, fallen: Creature, payers: Creature[]): Offer[] {
  const offers = isFalling(context, fallen) ? payers.flatMap((payer) => rescuesBy(context, payer, fallen)) : [];
  return offers.toSorted((a, b) => costOf(context, a) - costOf(context, b));
}

function cardOf(context: Snapshot, offer: Offer, namePayer: boolean): FallView["cards"][number] {
  const card = effectButton(context, offer, { namePayer });
  if (offer.effect.rescues) return { ...card, explained: true };
  const detail = t(offer.leaves?.life === "up" ? "prompt.leaves" : "prompt.leavesDying", {
    damage: card.detail,
    hp: offer.leaves?.hp,
  });
  return { ...card, detail, explained: false };
}

function fallOf(context: Snapshot, fallen: Creature, payers: Creature[], form: FormState): FallView[] {
  const { who, hits, vitals } = fallen;
  // A new hit, or a death, is a new question.
  const dismiss = `dismissed.${who.id}.${hits.at(-1)?.id ?? ""}.${vitals.life}`;
  const offers = form.get(dismiss) ? [] : rescuesOf(context, fallen, payers);
  if (!offers.length) return [];
  const title = t(vitals.life === "dead" ? "prompt.dead" : "prompt.dying", { who: shownName(context, who) });
  return [{ title, dismiss, cards: offers.map((offer) => cardOf(context, offer, payers.length > 1)) }];
}

/** The falls in the party that this player could do something about, each with its rescues, cheapest first. */
export function fallsOf(context: Snapshot, form: FormState): FallView[] {
  const payers = context.user.gm ? [] : mine(context);
  if (!payers.length) return [];
  return distinct([...payers, ...party(context)]).flatMap((fallen) => fallOf(context, fallen, payers, form));
}
