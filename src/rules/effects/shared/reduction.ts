import { isSameHp, play } from "../../damage/play";
import { itemsReduced, reduced } from "../../damage/reductions";
import { forecast, setItems } from "../../damage/writing";
import type { Context, Draft, Verdict } from "../../model/context";
import type { Effect } from "../../model/effect";
import type { Offer } from "../../model/offer";
import type { UseDetails } from "../../model/entry";
import type { HpItem } from "../../model/hit-points";
import type { OpenHit } from "../../model/world";

const itemsAfter = (offer: Offer, context: Context, id = ""): HpItem[] =>
  itemsReduced(context, offer.beneficiary, offer, id, offer.effect.damageShare ?? 1);

/** Someone who has been healed in full since the hit can get only their other pools back. */
function check(offer: Offer, context: Context): Verdict {
  const { list, step } = offer.beneficiary.health;
  const now = play(list, step);
  if (!offer.hit || now.hp.value < now.stats.max) return undefined;
  return isSameHp(now.hp, play({ ...list, items: itemsAfter(offer, context) }, step).hp) ? "no-effect" : undefined;
}

/** Reduces what has landed, and leaves the reduction on the table for what the roll may still deal. */
function plan(offer: Offer, draft: Draft): UseDetails {
  const { hit, damage, beneficiary, use } = offer;
  const { id } = draft.entry;
  if (hit) setItems(draft, beneficiary, itemsAfter(offer, draft, id));
  if (damage) {
    const { message, index } = damage;
    const parts = damage.parts?.map((part) => part.id);
    draft.table.pendingReductions.push({ id, effect: use.effect, victim: beneficiary.who.id, message, index, parts });
  }
  return { amount: hit?.amount };
}

/** A loss that stopped at 0 counts as what it took, where no roll tells how much more it was. */
export const mayHaveBeenMore = ({ floored, roll }: OpenHit): boolean => !!floored && !roll;

/** What the effects that reduce damage have in common, given the share of it that one leaves. */
export const reductionTo = (damageShare: number): Omit<Effect, "currency"> => ({
  on: "damage",
  damageShare,
  check,
  plan,
  leaves: (offer, context) => forecast(offer.beneficiary.health, itemsAfter(offer, context)),
  preview: ({ hit }) =>
    hit && {
      key: mayHaveBeenMore(hit) ? "card.reducesCounted" : "card.reduces",
      values: { amount: hit.amount, left: reduced(hit.amount, damageShare) },
    },
  told: ({ amount, effect = "" }) =>
    amount === undefined
      ? { key: `did.${effect}` }
      : { key: "did.reduced", values: { left: reduced(amount, damageShare) } },
});
