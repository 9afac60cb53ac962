import type { Snapshot } from "../../foundry/read/snapshot";
import { itemsReduced } from "../../rules/damage/reductions";
import { forecast } from "../../rules/damage/writing";
import { entryKey, standing } from "../../rules/model/history";
import { isAmong } from "../../rules/sides";
import { type Tier, TIERS } from "../../rules/model/shards";
import type { Offer } from "../../rules/model/offer";
import { offerFor } from "../../rules/use/offer";
import type { Creature } from "../../rules/model/world";
import { isDrawing } from "../draw/follow-deals";
import { type Picker, pickerOf } from "../controls/picker";
import { t, tierName } from "../words/text";

/** Whether an effect can be used, or could be but for something that its payer ought to be told. */
export const isWithinReach = ({ refusal, payer }: Offer): boolean =>
  !refusal || refusal === "predestined" || (refusal === "locked" && !!payer.fight);

/** Refusals which mean that an effect has nothing to do with this creature or this roll. */
const NO_BEARING = ["not-allowed", "rules-off", "not-yours", "wrong-roll", "mythic", "not-mythic"];

export const hasBearing = ({ refusal }: Offer): boolean => !NO_BEARING.includes(refusal ?? "");

/** Whether a card would give away a shard that its holder has yet to pull from the pouch. */
export const spoilsDraw = ({ effect, holder }: Offer): boolean => !!effect.tier && isDrawing(holder.id);

/** Whether an offer would change an attack that can no longer reach: its beneficiary, or for the attacker any target. */
export function isNeedless(context: Snapshot, { roll, against, beneficiary }: Offer): boolean {
  if (!roll) return false;
  const { history, world } = context;
  const escaped = standing(history, roll.message, "use")
    .filter(({ index = 0 }) => index === roll.index)
    .flatMap(({ id }) => standing(history, entryKey(id), "outOfRange"))
    .map(({ who }) => who.id);
  const targets = against ? [beneficiary] : roll.against.flatMap((id) => world.creature(id) ?? []);
  return targets.length > 0 && targets.every((target) => isAmong(context, target, escaped));
}

/** Whether an offer is needless, or a reduction would leave its beneficiary as far down as they would be without it. */
export function wastesPrice(context: Snapshot, offer: Offer): boolean {
  const { effect, leaves, beneficiary } = offer;
  if (isNeedless(context, offer)) return true;
  if (effect.on !== "damage" || !leaves || leaves.life === "up") return false;
  return leaves.life === forecast(beneficiary.health, itemsReduced(context, beneficiary, offer, "", 1)).life;
}

/** Whether an offer can be used, and would not be wasted. */
export const helps = (context: Snapshot, offer: Offer): boolean => !offer.refusal && !wastesPrice(context, offer);

/** Whether another reduction would leave more hit points for the very same shards. */
const isOutdone = ({ effect, pay, leaves }: Offer, offers: Offer[]): boolean =>
  effect.on === "damage" &&
  !!leaves &&
  offers.some(
    (other) =>
      other.effect.on === "damage" &&
      !other.refusal &&
      other.pay.join() === pay.join() &&
      (other.leaves?.hp ?? -Infinity) > leaves.hp,
  );

/** Offers in the order that they came, but for those that would be wasted or are outdone, which go last. */
export function wastedLast(context: Snapshot, offers: Offer[]): Offer[] {
  const isPoor = (offer: Offer): boolean => wastesPrice(context, offer) || (!offer.refusal && isOutdone(offer, offers));
  return [...offers.filter((offer) => !isPoor(offer)), ...offers.filter(isPoor)];
}

/** The rank of the highest shard in a payment. */
const highest = (pay: Tier[]): number => Math.max(-1, ...pay.map((tier) => TIERS.indexOf(tier)));

/** Whether an offer takes a higher shard than its effect needs. */
export const isOverpaid = ({ effect, pay }: Offer): boolean => !!effect.tier && highest(pay) > highest([effect.tier]);

/** Offers at the payment that the user asked for, and the picker that asks. */
export function withPayment(offers: Offer[], asked?: string): { offers: Offer[]; picker?: Picker } {
  const dearer = offers.flatMap(({ refusal, ways, pay }) =>
    refusal ? [] : ways.map(highest).filter((rank) => rank > highest(pay)),
  );
  const tiers = TIERS.filter((_, rank) => dearer.includes(rank));
  const floor = tiers.find((tier) => tier === asked);
  const repriced = (offer: Offer): Offer => {
    const pay = floor && offer.ways.find((way) => highest(way) >= highest([floor]));
    return pay ? { ...offer, pay } : offer;
  };
  const options = tiers.map((tier) => ({ value: tier, label: t("options.payWith", { tier: tierName(tier) }) }));
  return {
    offers: offers.map(repriced),
    picker: pickerOf("pay", t("options.pay"), [{ value: "", label: t("options.cheapest") }, ...options]),
  };
}

/**
 * An offer in each of the ways that it can be asked for, such as once for each condition. `save` is the one that the
 * user picked, for an effect that rolls one. An effect that cannot be used in any way is listed once.
 */
export function variantsOf(context: Snapshot, offer: Offer, save?: string): Offer[] {
  const { effect, payer, use } = offer;
  const chosen = payer.saves.some(({ id }) => id === save) ? { save } : {};
  const variants = (use.byHand ? [] : (effect.variants?.(offer, context) ?? [])).map((variant) =>
    offerFor(context, payer, { ...use, ...variant, ...(variant.save && chosen) }),
  );
  const usable = variants.filter(({ refusal }) => !refusal);
  return usable.length ? usable : [variants[0] ?? offer];
}

/** The picker of a saving throw, where one of these offers rolls one. */
export function savePicker({ saves }: Creature, offers: Offer[]): Picker | undefined {
  const options = saves.map(({ id, label }) => ({ value: id, label: t("options.retryWith", { save: label }) }));
  return offers.some(({ use, refusal }) => use.save && !refusal)
    ? pickerOf("save", t("options.save"), options)
    : undefined;
}
