import type { CommandOf, Use } from "../commands";
import type { Draft, Verdict } from "../context";
import type { Offer } from "../effects/effect";
import { entryKey, rollKey } from "../ledger/history";
import { charge, defiesFate, displaced, setLock } from "./price";
import { offerFor } from "./offer";
import { controls, same } from "../sides";
import type { Creature } from "../world";

/** Fills in who does what, and frees whatever the payer had armed in that currency. */
function begin(offer: Offer, draft: Draft): void {
  const { table, entry } = draft;
  const { use, payer, beneficiary, holder } = offer;
  Object.assign(entry, { effect: use.effect, who: payer.who, holder: holder.id, text: use.narration?.trim() });
  if (!same(payer, beneficiary)) entry.ally = beneficiary.who;
  const gone = displaced(draft, offer);
  table.armed = table.armed.filter((armed) => !gone.includes(armed));
  if (gone.length && !offer.armed) entry.disarmed = gone;
}

function arm(offer: Offer, draft: Draft): void {
  const { entry, table, user } = draft;
  const { use, payer, holder, pay } = offer;
  const { effect, against, kind } = use;
  const { id, ally, text } = entry;
  Object.assign(entry, { type: "arm", against, mode: kind });
  table.armed.push({ id, effect, user: user.id, who: payer.who, holder: holder.id, ally, against, kind, pay, text });
}

/** Pays for a use and plans it: the price, then the effect, then the lock, then the announcement. */
export function perform(offer: Offer, draft: Draft): void {
  const { entry } = draft;
  const { use, effect, roll, damage } = offer;
  const source = roll ?? damage;
  begin(offer, draft);
  Object.assign(entry, {
    type: "use",
    message: source?.message,
    index: source?.index,
    // Whoever takes a hit knows of it, though they may not have seen its roll.
    audience: source?.audience && [...source.audience, ...(offer.hit ? offer.beneficiary.owners : [])],
    against: offer.against ?? (use.byHand ? use.against : undefined),
    claimed: (offer.against && !roll?.against.length && !effect.whose) || undefined,
    unchecked: (offer.unchecked && !defiesFate(offer.pay)) || undefined,
    dieHidden: roll?.dieHidden,
    byHand: use.byHand,
    armed: offer.armed,
  });
  entry.touches.push(entryKey(entry.id), ...(roll ? [rollKey(roll)] : []));
  charge(offer, draft);
  // The lock is counted before the effect, since an extra turn must lift it.
  const paid = entry.writes.length;
  setLock(offer, draft);
  const locks = entry.writes.splice(paid);
  if (!use.byHand || effect.announced) effect.plan(offer, draft);
  entry.writes.push(...locks);
  if (!entry.writes.some(({ type }) => type === "roll"))
    entry.writes.push({ type: "card", doc: source?.message ?? "" });
}

export function use(draft: Draft, command: Use, payer: Creature): Verdict {
  const offer = offerFor(draft, payer, command);
  if (offer.refusal) return offer.refusal;
  if (offer.effect.on === "next" && !command.byHand) {
    begin(offer, draft);
    arm(offer, draft);
  } else perform(offer, draft);
  return undefined;
}

/** Adds or replaces the story of a use (S19). */
export function narrate(draft: Draft, { id, text }: CommandOf<"narrate">): Verdict {
  const { entry, history, world } = draft;
  const used = history.get(id);
  if (used?.type !== "use") return "invalid:entry";
  if (!controls(draft, world.creature(used.who?.id ?? ""))) return "not-allowed";
  Object.assign(entry, { text: text.trim(), who: used.who, audience: used.audience, message: used.message });
  entry.touches.push(entryKey(id));
  return undefined;
}
