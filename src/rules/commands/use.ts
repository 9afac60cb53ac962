import type { CommandOf, Use } from ".";
import type { Decided, Draft } from "../model/context";
import type { EntryOf } from "../model/entry";
import { entryKey, rollKey } from "../model/history";
import { controls, same } from "../sides";
import type { Creature } from "../model/world";
import { charge } from "../use/charge";
import { lockWrites } from "../use/lock";
import { type Offer, offerFor } from "../use/offer";
import { defiesFate, displaced } from "../use/price";

type Fields<K extends keyof EntryOf<"use">> = Pick<EntryOf<"use">, K>;

/** Who does what, and for whom. */
const partiesOf = ({
  use,
  payer,
  beneficiary,
  holder,
}: Offer): Fields<"effect" | "who" | "holder" | "ally" | "text"> => ({
  effect: use.effect,
  who: payer.who,
  holder: holder.id,
  ally: same(payer, beneficiary) ? undefined : beneficiary.who,
  text: use.narration?.trim(),
});

/** The roll that a use is on, and who may know of it. */
function sourceOf(offer: Offer): Fields<"message" | "index" | "audience" | "against" | "claimed" | "dieHidden"> {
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
  };
}

/** Frees whatever the payer had armed in the currency that they now use. */
function disarmDisplaced(offer: Offer, draft: Draft): void {
  const { table, entry } = draft;
  const gone = displaced(draft, offer);
  table.armed = table.armed.filter((armed) => !gone.includes(armed));
  if (gone.length && !offer.armed) entry.disarmed = gone;
}

/** Reserves the price of an effect that waits for the next roll. */
function arm(offer: Offer, draft: Draft): Decided {
  const { entry, table, user } = draft;
  const { against, kind } = offer.use;
  const parties = partiesOf(offer);
  disarmDisplaced(offer, draft);
  // A transformed copy is deleted when it reverts, and the effect must outlast that.
  const homes = { who: offer.payer.home, ally: parties.ally && offer.beneficiary.home };
  table.armed.push({ id: entry.id, user: user.id, ...parties, ...homes, against, kind, pay: offer.pay });
  return { type: "arm", ...parties, against, mode: kind };
}

/**
 * Pays for a use and plans it. The writes go in this order: the points, so that no effect lands unpaid; the effect; the
 * lock; and an announcement, unless a changed roll already shows it.
 */
export function perform(offer: Offer, draft: Draft): Decided {
  const { entry } = draft;
  const { use, effect, roll, armed } = offer;
  const source = sourceOf(offer);
  disarmDisplaced(offer, draft);
  entry.touches.push(entryKey(entry.id), ...(roll ? [rollKey(roll)] : []));
  const price = charge(offer, draft);
  // The lock is worked out before the effect, since an extra turn must lift it.
  const lock = lockWrites(offer, draft);
  const details = use.byHand && !effect.announced ? {} : effect.plan(offer, draft);
  entry.writes.push(...lock);
  if (!entry.writes.some(({ type }) => type === "roll")) entry.writes.push({ type: "card", doc: source.message ?? "" });
  return { type: "use", ...partiesOf(offer), ...source, ...price, ...details, byHand: use.byHand, armed };
}

export function use(draft: Draft, command: Use, payer: Creature): Decided {
  const offer = offerFor(draft, payer, command);
  if (offer.refusal) return offer.refusal;
  // An offer cannot say this without giving the die away, so only the click finds out.
  if (offer.predestined === "hidden" && !defiesFate(offer.pay)) return "predestined";
  return offer.effect.on === "next" && !command.byHand ? arm(offer, draft) : perform(offer, draft);
}

/** Adds or replaces the story of a use. */
export function narrate(draft: Draft, { id, text }: CommandOf<"narrate">): Decided {
  const { entry, history, world } = draft;
  const used = history.get(id);
  if (used?.type !== "use") return "invalid:entry";
  if (!controls(draft, world.creature(used.who.id))) return "not-allowed";
  entry.touches.push(entryKey(id));
  return { type: "narrate", text: text.trim(), who: used.who, audience: used.audience, message: used.message };
}
