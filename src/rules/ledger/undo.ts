import type { CommandOf } from "../commands";
import type { Context, Draft, Refusal, Verdict } from "../context";
import { fallWrites } from "../damage/reductions";
import { sameCurrency } from "../effects";
import { entryKey, isUndone, since } from "./history";
import { addDeeds, isSound, move } from "../pouch/pouch";
import type { Entry } from "./entry";
import type { Armed, Who } from "../records";
import { negate } from "../pouch/shards";
import { invert } from "./writes";

const DEALS = ["startSession", "dealIn"];
/** What can only be undone along with the entry that it follows from. */
const FOLLOWERS = ["landed", "judge", "outOfRange", "endTurn", "swapMiraculous", "unlock"];

/** A use or a deal of this session that still stands (B8). */
export const isUndoable = ({ table, history }: Context, entry: Entry): boolean =>
  (entry.type === "use" || DEALS.includes(entry.type)) &&
  entry.session === table.session.id &&
  !isUndone(history, entry.id);

/** Who has a hand after these entries: its holder or an heir, or nobody once it went back to the pouch. */
const heirOf = (later: Entry[], holder?: Who): Who | undefined =>
  later.reduce(
    (who, { type, moves }) => (type === "moveHand" && moves?.[0]?.who.id === who?.id ? moves?.[1]?.who : who),
    holder,
  );

/** An entry and the later ones that hang on the same roll, hit, lock or grant, latest first (B8). */
export function undoChain(context: Context, id: string): Entry[] | Refusal {
  const { history } = context;
  const target = history.get(id);
  if (!target) return "invalid:entry";
  const later = since(history, id).slice(1);
  const deal = DEALS.includes(target.type);
  const barred = later.some(({ type }) => type === "import" || (deal && type === "endSession"));
  if (!isUndoable(context, target) || barred) return "not-undoable";
  const live = later.filter((entry) => !isUndone(history, entry.id));
  // The start of a session also brought back spent points, and what is spent since belongs to that session.
  const dealt = ({ holder, pay }: Entry): boolean =>
    !!target.before || (!!pay && !!target.moves?.some(({ who }) => heirOf(later, who)?.id === holder));
  if (deal && live.some((entry) => entry.type === "use" && dealt(entry))) return "deal-used";
  // Uses that hang on one earlier entry, such as a grant, do not hang on each other.
  const own = (entry: Entry): string[] =>
    entry.touches.filter((key) => entry.type !== "use" || key === entryKey(entry.id) || !key.startsWith(entryKey("")));
  const chain = [target];
  const keys = new Set(deal ? [entryKey(id)] : own(target));
  for (const entry of live) {
    const follows = entry.type === "use" || entry.type === "dealIn" || FOLLOWERS.includes(entry.type);
    if (!follows || !entry.touches.some((key) => keys.has(key))) continue;
    chain.unshift(entry);
    if (!deal) for (const key of own(entry)) keys.add(key);
  }
  return chain;
}

/** Arms again what an entry disarmed, unless its payer has armed something else in that currency since. */
function rearm({ table }: Draft, armed: Armed): void {
  const taken = table.armed.some((other) => other.who.id === armed.who.id && sameCurrency(other.effect, armed.effect));
  if (!taken) table.armed.push(armed);
}

function takeBack(draft: Draft, undone: Entry): void {
  const { table, entry, world, history } = draft;
  const { id, refund } = undone;
  const beneficiary = (undone.ally ?? undone.who)?.id ?? "";
  const later = since(history, id);
  addDeeds(table, undone.destroyed ?? []);
  for (const { who, by, deeds, first } of [...(undone.returned ?? []), ...(undone.moves ?? [])].reverse()) {
    const heir = heirOf(later, who);
    if (heir) (entry.moves ??= []).push(move(table, heir, negate(by), deeds));
    // A creature that was seated by mistake goes back to its own side, and to the GM's hand.
    if (first)
      table.hands = table.hands.filter((hand) => hand.who.id !== who.id || Object.values(hand.shards).some(Boolean));
  }
  table.lastingEffects = table.lastingEffects.filter((lasting) => lasting.id !== id);
  table.pendingReductions = [
    ...table.pendingReductions.filter((ward) => ward.id !== id),
    ...(undone.pendingReductions ?? []),
  ];
  table.settled = table.settled.filter((fall) => fall.by !== id);
  if (undone.type === "dealIn") {
    const { id: seated } = heirOf(later, undone.who) ?? { id: beneficiary };
    table.session.seats = table.session.seats.filter((seat) => seat.id !== seated);
  }
  table.session = undone.before ?? table.session;
  table.armed = table.armed.filter((armed) => history.get(armed.id)?.session !== id);
  // What a shard's use had displaced would have lapsed with the session anyway (B3, S36).
  if (table.session.open || !undone.pay) {
    table.lastingEffects.push(...(undone.grants ?? []));
    for (const armed of undone.disarmed ?? []) rearm(draft, armed);
  }
  // Once the system's own undo has taken a hit back, there is no damage left to deal again.
  const victim = world.creature(beneficiary);
  const hit = victim?.hits.find((h) => h.id === refund?.hit);
  const writes = [...invert(undone.writes), ...(undone.undo ?? [])];
  if (victim && hit && refund && undone.undo) {
    const hp = entry.writes.reduce(
      (value, write) => value + (write.type === "hp" && write.doc === beneficiary ? write.by.value : 0),
      victim.vitals.hp?.value ?? 0,
    );
    writes.push(...fallWrites(victim, hit, hp, hp - refund.hp.value));
  }
  entry.writes.push(...writes.filter(({ type }) => !hit?.reverted || type === "lock"));
  entry.touches.push(entryKey(id));
}

/** B8 */
export function undo(draft: Draft, { id }: CommandOf<"undo">): Verdict {
  const chain = undoChain(draft, id);
  if (typeof chain === "string") return chain;
  for (const undone of chain) takeBack(draft, JSON.parse(JSON.stringify(undone)) as Entry);
  const { effect, who, message, audience } = chain.at(-1) ?? {};
  Object.assign(draft.entry, { effect, who, message, audience });
  return isSound(draft.table) ? undefined : "shard-drawn";
}
