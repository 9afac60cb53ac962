import { extraTurns } from "../combat/turns";
import type { Decided, Draft } from "../model/context";
import type { EntryOf, Parties } from "../model/entry";
import { entryKey, rollKey } from "../model/history";
import type { Offer } from "../model/offer";
import type { Creature } from "../model/world";
import { same, sees } from "../sides";
import { charge } from "./charge";
import { lockWrites } from "./lock";
import { isWayBack } from "./offer";
import { displaced } from "./price";
import { resultChange } from "./result-change";

type UseFields = Partial<EntryOf<"use">>;

export const partiesOf = ({ use, payer, beneficiary, holder }: Offer): Parties => ({
  effect: use.effect,
  who: payer.who,
  holder: holder.id,
  ally: same(payer, beneficiary) ? undefined : beneficiary.who,
  text: use.narration?.trim(),
});

/** The roll that a use is on, and who may know of it. */
function sourceOf(offer: Offer): UseFields {
  const { use, effect, roll, damage, hit, beneficiary, against } = offer;
  const source = roll ?? damage;
  return {
    message: source?.message,
    index: source?.index,
    // Whoever takes a hit knows of it, though they may not have seen its roll.
    audience: source?.audience && [...source.audience, ...(hit ? beneficiary.owners : [])],
    against: against ?? (use.byHand ? use.against : undefined),
    claimed: (against && !roll?.against.length && !effect.whose) || undefined,
    dieHidden: roll?.dieHidden,
    dieShownTo: roll?.dieShownTo,
  };
}

/** Where a use falls among its creatures' hit points, so that an undo can tell whether they could still have made it. */
function placesInLists(offer: Offer): UseFields {
  const { payer, beneficiary } = offer;
  const lastOf = ({ health }: Creature): string | undefined =>
    health.list.items.findLast(({ type }) => type !== "edit")?.id;
  return {
    after: isWayBack(offer) ? undefined : lastOf(beneficiary),
    payerAfter: same(payer, beneficiary) ? undefined : lastOf(payer),
  };
}

/** Frees whatever the payer had armed in the currency that they now use. */
export function disarmDisplaced(offer: Offer, draft: Draft): void {
  const { table, entry } = draft;
  const gone = displaced(draft, offer);
  table.armed = table.armed.filter((armed) => !gone.includes(armed));
  if (gone.length && !offer.armed) entry.disarmed = gone;
}

/** A use on a roll is a note under that roll, unless it is for a hit whose victim cannot see the roll. */
function isToldUnderRoll({ roll, damage, hit, beneficiary }: Offer): boolean {
  const source = roll ?? damage;
  return !!source && (!hit || beneficiary.owners.every((owner) => sees(owner, source)));
}

/**
 * Pays for a use and plans it. The writes go in this order: the points, so that no effect lands unpaid; the effect; the
 * lock; and an announcement, unless it is told under its roll.
 */
export function perform(offer: Offer, draft: Draft): Decided {
  const { entry } = draft;
  const { use, effect, roll, armed } = offer;
  const source = sourceOf(offer);
  disarmDisplaced(offer, draft);
  entry.touches.push(entryKey(entry.id), ...(roll ? [rollKey(roll)] : []));
  // What is done in an extra turn goes with that turn.
  const turns = offer.payer.fight ? extraTurns(draft.table, offer.payer.fight.encounter) : [];
  entry.touches.push(...turns.map(({ id }) => entryKey(id)));
  const price = charge(offer, draft);
  // The lock is worked out before the effect, since an extra turn must lift it.
  const lock = lockWrites(offer, draft);
  const details = use.byHand && !effect.announced ? {} : effect.plan(offer, draft);
  const change = entry.writes.find((write) => write.type === "roll")?.change;
  const changed = roll && change && resultChange(roll, change, details.dice);
  entry.writes.push(...lock);
  if (!isToldUnderRoll(offer)) entry.writes.push({ type: "card", doc: source.message ?? "" });
  return {
    type: "use",
    ...partiesOf(offer),
    ...source,
    ...price,
    ...details,
    ...changed,
    byHand: use.byHand,
    realDie: use.face !== undefined || undefined,
    armed,
    ...placesInLists(offer),
  };
}
