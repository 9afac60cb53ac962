import type { CommandOf } from "./commands";
import type { Decided, Draft, Verdict } from "./model/context";
import { isOrphaned } from "./damage/reductions";
import { undoBodyWrites } from "./damage/undo-body";
import { undoHits } from "./damage/undo-hits";
import { sameCurrency } from "./effects/catalog";
import { restoreKnown } from "./hero/backup";
import { eventsAfter, eventsOf, heroesWritten, standingOf } from "./hero/hero";
import { recountMilestones } from "./hero/hero-commands";
import { overdrafts } from "./hero/points";
import { addDeeds, isSound, move, seatOf } from "./pouch/pouch";
import { isNothing, negate } from "./model/shards";
import { applyRestock, deedNamed, reverseOf } from "./pouch/stock";
import type { Armed, Move } from "./model/records";
import type { Entry, EntryOf } from "./model/entry";
import { entryKey, isUndone, lockKey } from "./model/history";
import { heirOf, standingAfter, undoChain } from "./ledger/undo-chain";
import type { Write } from "./model/writes";

/** The names that some deeds have after these entries. */
const renamed = (names: string[], later: Entry[]): string[] =>
  later
    .filter((entry) => entry.type === "renameDeed")
    .reduce((now, { was, text }) => (now.includes(was) ? now.with(now.lastIndexOf(was), text) : now), names);

/** Moves an entry's shards back, to whoever has each hand now. */
function moveShardsBack({ table }: Draft, undone: Entry, later: Entry[]): Move[] {
  addDeeds(table, undone.destroyed ?? []);
  const moves = [...(undone.returned ?? []), ...(undone.moves ?? [])].reverse().flatMap(({ who, by, deeds, first }) => {
    const heir = heirOf(later, who);
    const back = heir ? [move(table, heir, negate(by), renamed(deeds ?? [], later))] : [];
    // A creature that got its first hand by mistake goes back to its own side, and to the GM's hand.
    const hand = first && seatOf(table, who.id);
    if (hand && isNothing(hand.shards)) {
      table.hands = table.hands.filter((other) => other !== hand);
    }
    return back;
  });
  const { restock } = undone;
  if (restock) applyRestock(table, reverseOf({ ...restock, added: renamed(restock.added, later) }));
  return moves;
}

/** Gives a hand that was passed on its player and its seat again. */
function restoreSeat(
  { table }: Draft,
  { moves: [taken, given], seats = [], player, session }: EntryOf<"moveHand" | "restore">,
): void {
  const hand = seatOf(table, taken?.who.id ?? "");
  if (hand) hand.player = player;
  const heirHadSeat = seats.some(({ id }) => id === given?.who.id);
  const seat = table.session.seats.find(({ id }) => id === given?.who.id);
  const heirTookSeat = !heirHadSeat && session === table.session.id;
  if (hand && seat && heirTookSeat) seat.id = hand.who.id;
}

/** Puts back what only one type of entry changes. */
function restoreByType(draft: Draft, undone: Entry, later: Entry[]): void {
  const { table, history } = draft;
  switch (undone.type) {
    case "startSession":
      table.session = undone.before;
      table.armed = table.armed.filter((armed) => history.get(armed.id)?.session !== undone.id);
      break;
    case "endSession":
      table.session.open = true;
      break;
    case "dealIn": {
      const seated = heirOf(later, undone.who) ?? undone.who;
      table.session.seats = table.session.seats.filter(({ id }) => id !== seated.id);
      break;
    }
    case "dealShards": {
      const dealt = undone.moves.map(({ who }) => heirOf(later, who)?.id);
      for (const seat of table.session.seats) if (dealt.includes(seat.id)) seat.undealt = true;
      break;
    }
    case "moveHand":
      restoreSeat(draft, undone);
      break;
    case "restore":
      restoreSeat(draft, undone);
      restoreKnown(table, undone.knownBefore, undone.who);
      break;
    case "import":
      // A table that plays by the rules as written has no `rules` to overwrite the file's.
      Object.assign(table, { rules: undefined }, undone.replaced?.table);
      break;
    case "renameDeed": {
      const deed = deedNamed(table, undone.text, undone.deedHolder);
      if (deed) deed.name = undone.was;
      break;
    }
    case "setRules":
      table.rules = undone.rulesBefore;
      break;
  }
}

/** Arms again what an entry disarmed, unless its payer has armed something else in that currency since. */
function rearm({ table }: Draft, armed: Armed): void {
  const taken = table.armed.some((other) => other.who.id === armed.who.id && sameCurrency(other.effect, armed.effect));
  if (!taken) table.armed.push(armed);
}

/** Takes away the effects that an entry left on the table, and brings back those that it ended. */
function restoreEffects(draft: Draft, undone: Entry): void {
  const { table, history } = draft;
  const { id } = undone;
  // The use that bought an effect may have been undone after its session ended.
  const isPaidFor = (effect: { id: string }): boolean => !isUndone(history, effect.id);
  table.lastingEffects = table.lastingEffects.filter((lasting) => lasting.id !== id);
  table.pendingReductions = table.pendingReductions.filter((reduction) => reduction.id !== id);
  table.pendingReductions.push(...(undone.pendingReductions ?? []).filter(isPaidFor));
  table.settled = table.settled.filter((fall) => fall.by !== id);
  // What belongs to shards would have lapsed anyway if its session has ended since.
  const sessionGoesOn = table.session.open && (undone.type === "startSession" || undone.session === table.session.id);
  if (sessionGoesOn) table.lastingEffects.push(...(undone.grants ?? []).filter(isPaidFor));
  for (const armed of undone.disarmed ?? []) if (sessionGoesOn || !armed.pay.length) rearm(draft, armed);
}

/** Whether a write would set a lock again whose use was undone after the end of its session had lifted it. */
function relocksInVain({ history }: Draft, undone: Entry, write: Write): boolean {
  if (undone.type !== "endSession" || write.type !== "lock") return false;
  const use = history.touching(lockKey(write.lock, write.doc)).findLast(({ type }) => type === "use");
  return !!use && isUndone(history, use.id);
}

function takeBack(draft: Draft, undone: Entry): Move[] {
  const later = standingAfter(draft, undone.id);
  const moves = moveShardsBack(draft, undone, later);
  restoreByType(draft, undone, later);
  restoreEffects(draft, undone);
  draft.entry.writes.push(...undoBodyWrites(draft, undone).filter((write) => !relocksInVain(draft, undone, write)));
  draft.entry.touches.push(entryKey(undone.id));
  return moves;
}

/** Points or mythic power that the GM gave cannot be taken back once they have been used. */
function checkPointsUnused(draft: Draft): Verdict {
  const overdraws = heroesWritten(draft, draft.entry).some((creature) => {
    const standing = standingOf(draft.table, creature);
    return overdrafts(eventsAfter(draft.entry, creature), standing) > overdrafts(eventsOf(creature), standing);
  });
  return overdraws ? "points-used" : undefined;
}

/** Undoes an entry, and first the later ones that depend on it: price, lock and effect all go back. */
export function undo(draft: Draft, { id }: CommandOf<"undo">): Decided {
  const chain = undoChain(draft, id);
  if (typeof chain === "string") return chain;
  // The table gets parts of these entries, and must not share them with the ledger.
  const copies = JSON.parse(JSON.stringify(chain)) as Entry[];
  const moves = copies.flatMap((undone) => takeBack(draft, undone));
  undoHits(draft, copies);
  const { type: of, effect, who, message, audience } = copies.at(-1) ?? {};
  if (!isSound(draft.table)) return "shard-drawn";
  const refusal = of === "use" || of === "setRules" || of === "import" ? undefined : checkPointsUnused(draft);
  if (refusal) return refusal;
  if (of === "setRules") recountMilestones(draft);
  return {
    type: "undo",
    of,
    effect,
    who,
    message,
    audience,
    moves: moves.length && of !== "import" ? moves : undefined,
  };
}

/** Returns the price of a reduction whose roll was deleted before it landed. Whatever was used since stands. */
export function rollDeleted(draft: Draft, { id }: CommandOf<"rollDeleted">): Decided {
  const { table, history } = draft;
  const pending = table.pendingReductions.find((reduction) => reduction.id === id);
  const use = history.get(id);
  if (!pending || use?.type !== "use") return "invalid:entry";
  if (!isOrphaned(draft, pending)) return "no-effect";
  // A later use has set the lock anew, and keeps it.
  const locks = use.writes.flatMap((write) => (write.type === "lock" ? lockKey(write.lock, write.doc) : []));
  const relocked = standingAfter(draft, id).some(({ touches }) => touches.some((key) => locks.includes(key)));
  const writes = relocked ? [] : use.writes.filter(({ type }) => type === "lock");
  const heroWrites = use.writes.filter(({ type }) => type === "hero");
  const moves = takeBack(draft, JSON.parse(JSON.stringify({ ...use, writes: [...heroWrites, ...writes] })) as Entry);
  const { effect, who, audience } = use;
  return isSound(table)
    ? { type: "undo", of: "use", mode: "rollDeleted", effect, who, audience, moves }
    : "shard-drawn";
}
