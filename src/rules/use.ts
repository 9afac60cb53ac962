import type { CommandOf, Use } from "./commands";
import type { Draft, Verdict } from "./context";
import type { Quote } from "./effect";
import { entryKey, rollKey } from "./history";
import { charge, defiesFate, displaced, setLock } from "./price";
import { quoteFor } from "./quote";
import { controls, same } from "./sides";
import type { Creature } from "./world";

/** Fills in who does what, and frees whatever the payer had armed in that currency. */
function begin(quote: Quote, draft: Draft): void {
  const { table, entry } = draft;
  const { use, payer, beneficiary, holder } = quote;
  Object.assign(entry, { effect: use.effect, who: payer.who, holder: holder.id, text: use.narration?.trim() });
  if (!same(payer, beneficiary)) entry.ally = beneficiary.who;
  const gone = displaced(draft, quote);
  table.armed = table.armed.filter((armed) => !gone.includes(armed));
  if (gone.length && !quote.armed) entry.disarmed = gone;
}

function arm(quote: Quote, draft: Draft): void {
  const { entry, table, user } = draft;
  const { use, payer, holder, pay } = quote;
  const { effect, against, kind } = use;
  const { id, ally, text } = entry;
  Object.assign(entry, { type: "arm", against, mode: kind });
  table.armed.push({ id, effect, user: user.id, who: payer.who, holder: holder.id, ally, against, kind, pay, text });
}

/** Pays for a use and plans it: the price, then the effect, then the lock, then the announcement. */
export function perform(quote: Quote, draft: Draft): void {
  const { entry } = draft;
  const { use, effect, roll, damage } = quote;
  const source = roll ?? damage;
  begin(quote, draft);
  Object.assign(entry, {
    type: "use",
    message: source?.message,
    index: source?.index,
    // Whoever takes a hit knows of it, though they may not have seen its roll.
    audience: source?.audience && [...source.audience, ...(quote.hit ? quote.beneficiary.owners : [])],
    against: quote.against ?? (use.byHand ? use.against : undefined),
    claimed: (quote.against && !roll?.against.length && !effect.whose) || undefined,
    unchecked: (quote.unchecked && !defiesFate(quote.pay)) || undefined,
    veiled: roll?.veiled,
    byHand: use.byHand,
    armed: quote.armed,
  });
  entry.touches.push(entryKey(entry.id), ...(roll ? [rollKey(roll)] : []));
  charge(quote, draft);
  // The lock is counted before the effect, since an extra turn must lift it.
  const paid = entry.steps.length;
  setLock(quote, draft);
  const locks = entry.steps.splice(paid);
  if (!use.byHand || effect.announced) effect.plan(quote, draft);
  entry.steps.push(...locks);
  if (!entry.steps.some(({ type }) => type === "roll")) entry.steps.push({ type: "card", doc: source?.message ?? "" });
}

export function use(draft: Draft, command: Use, payer: Creature): Verdict {
  const quote = quoteFor(draft, payer, command);
  if (quote.refusal) return quote.refusal;
  if (quote.effect.on === "next" && !command.byHand) {
    begin(quote, draft);
    arm(quote, draft);
  } else perform(quote, draft);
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
