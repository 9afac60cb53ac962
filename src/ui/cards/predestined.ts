/**
 * A hidden natural 1 or 20 shows only when it refuses a click. From then on this user knows, so their cards for that
 * roll ask for the payment that would work, or say that none would.
 */
import type { Offer } from "../../rules/model/offer";
import { defiesFate } from "../../rules/use/price";

const foundOut = new Set<string>();

/** What an offer acts on, and for whom. It says nothing of any die. */
export const targetOf = ({ beneficiary, roll, damage, hit }: Offer): string =>
  [beneficiary.who.id, roll?.message, roll?.index, damage?.message, damage?.index, hit?.id].join();

export const notePredestined = (target: string): void => void foundOut.add(target);

/** An offer as it stands after what this user has found out. */
export function asFoundOut(offer: Offer): Offer {
  if (offer.refusal || offer.predestined !== "hidden" || !foundOut.has(targetOf(offer))) return offer;
  const ways = offer.ways.filter(defiesFate);
  const [pay] = ways;
  return pay ? { ...offer, ways, pay } : { ...offer, refusal: "predestined" };
}
