import type { CommandOf } from "./commands";
import type { Decided, Draft, Refusal } from "./model/context";
import { isFalling, settle } from "./damage/falls";
import { GM } from "./model/fields";
import { heroOf } from "./hero/hero";
import { adjustHero, keepPointsUnder } from "./hero/hero-commands";
import type { EntryOf } from "./model/entry";
import { settingsWrites } from "./model/writes";
import { handOf, move, pouchOf, seatOf, THE_GM } from "./pouch/pouch";
import { covers, isNothing, minus, negate, tally, withSome } from "./model/shards";
import { restockBy } from "./pouch/stock";
import type { Move, Table, Who } from "./model/records";
import { AS_WRITTEN, rulesOf } from "./model/rule-set";
import { isGms } from "./sides";
import type { Creature } from "./model/world";

export type Adjustment = CommandOf<"adjust">["changes"][number];

/** A hand of its own would put one of the GM's creatures on the party's side. A character may just await its player. */
const isOutsider = (table: Table, creature?: Creature): boolean =>
  !!creature && isGms(table, creature) && creature.side !== "party" && !creature.hero;

/** What an adjustment adds to a hand, or why it cannot. */
function handChange(
  { table, world, settings }: Draft,
  { holder, shards }: Adjustment,
): Pick<Move, "who" | "by"> | Refusal {
  const creature = world.creature(holder);
  const who = holder === GM ? THE_GM : (creature?.home ?? seatOf(table, holder)?.who);
  if (!who) return "invalid:actor";
  if (!shards) return { who, by: tally() };
  if (!settings.shards) return "rules-off";
  if (isOutsider(table, creature) && !isNothing(shards)) return "invalid:holder";
  const hand = handOf(table, who.id);
  const by = minus(withSome(hand, shards), hand);
  return who.id === GM && by.miraculous > 0 ? "gm-miraculous" : { who, by };
}

/** An ascension or a fall from myth, which the table is told of. A mere change of tier is neither, nor is a secret. */
function mythicChangeOf(
  draft: Draft,
  { holder, mythicTier: tier }: Adjustment,
): { who: Who; tier: number } | undefined {
  const creature = draft.world.creature(holder);
  if (tier === undefined || !creature || creature.home.secret) return undefined;
  return !!heroOf(draft, creature).mythic === tier > 0 ? undefined : { who: creature.home, tier };
}

/** The GM's own edits, all or none. Only the fields given change, so nobody's use in between is overwritten. */
export function adjust(draft: Draft, { changes, grow }: CommandOf<"adjust">): Decided {
  const { table, world } = draft;
  if (new Set(changes.map(({ holder }) => holder)).size < changes.length) return "invalid:seats";
  const hands: Pick<Move, "who" | "by">[] = [];
  for (const change of changes) {
    const hand = handChange(draft, change);
    if (typeof hand === "string") return hand;
    const refusal = adjustHero(draft, world.creature(change.holder), change);
    if (refusal) return refusal;
    if (!isNothing(hand.by)) hands.push(hand);
  }
  const lacking = hands.reduce((sum, { by }) => sum + by.miraculous, 0) - pouchOf(table).miraculous;
  const restock = grow && lacking > 0 ? restockBy(table, { ...tally(), miraculous: lacking }) : undefined;
  // Hands that give up Miraculous shards go first, so that their deeds are in the pouch for the others.
  const moves = hands.toSorted((a, b) => a.by.miraculous - b.by.miraculous).map(({ who, by }) => move(table, who, by));
  if (!covers(pouchOf(table))) return "pouch-short";
  const mythicChanges = changes.flatMap((change) => mythicChangeOf(draft, change) ?? []);
  if (mythicChanges.length) draft.entry.writes.push({ type: "card", doc: "" });
  return {
    type: "adjust",
    moves: moves.length ? moves : undefined,
    restock,
    ...(mythicChanges.length > 0 && { mythicChanges }),
  };
}

/** The heir takes over the seat, unless they have one of their own. */
function passSeat({ session }: Table, from: string, heir: Who): void {
  const seat = session.seats.find(({ id }) => id === from);
  if (seat && !session.seats.some(({ id }) => id === heir.id)) seat.id = heir.id;
}

/** What an entry keeps of a hand that was passed on. */
export type PassedHand = Pick<EntryOf<"moveHand">, "moves" | "seats" | "player">;

/** Gives a whole hand, and its seat, to another character; or returns it to the pouch. */
export function passHand(table: Table, hand: Table["hands"][number], heir?: Who): PassedHand {
  const { shards, who, player } = hand;
  const seats = table.session.seats.map((seat) => ({ ...seat }));
  const taken = move(table, who, negate(shards));
  table.hands = table.hands.filter((other) => other !== hand);
  if (!heir) return { moves: [taken], seats, player };
  const given = move(table, heir, shards, taken.deeds);
  const inherited = seatOf(table, heir.id);
  if (inherited) inherited.player ??= player;
  passSeat(table, who.id, heir);
  return { moves: [taken, given], seats, player };
}

export function moveHand({ table, world }: Draft, { from, to }: CommandOf<"moveHand">): Decided {
  const hand = seatOf(table, from);
  const heir = to === undefined ? undefined : world.creature(to)?.home;
  const isBadHeir = heir ? heir.id === from : !!to;
  if (!hand || from === GM || isBadHeir) return "invalid:actor";
  return { type: "moveHand", ...passHand(table, hand, heir) };
}

/** Closes a fallen character's way back. */
export function confirmDeath(draft: Draft, _: unknown, creature: Creature): Decided {
  if (!isFalling(draft, creature)) return "not-dying";
  settle(draft, creature, true);
  return { type: "confirmDeath", who: creature.who };
}

const isSameData = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Has the table play by other rules. Nobody loses a point by it. What was armed at an old price is disarmed. */
export function setRules(draft: Draft, { rules, settings = draft.settings }: CommandOf<"setRules">): Decided {
  const { table, entry, effects } = draft;
  if (Object.keys(rules.effects).some((id) => !Object.hasOwn(effects, id))) return "invalid:effect";
  const before = rulesOf(table);
  entry.writes.push(...settingsWrites({ ...draft.settings }, { ...settings }));
  if (isSameData(rules, before) && !entry.writes.length) return "no-effect";
  const rulesBefore = table.rules;
  // Undoing one change of the rules also undoes those after it.
  entry.touches.push("rules");
  table.rules = isSameData(rules, AS_WRITTEN) ? undefined : rules;
  if (!isSameData(rules.heroPoints, before.heroPoints)) keepPointsUnder(draft, before);
  const repriced = table.armed.filter(
    ({ effect, ally }) =>
      !isSameData(rules.effects[effect], before.effects[effect]) || (ally && rules.allyPair !== before.allyPair),
  );
  table.armed = table.armed.filter((armed) => !repriced.includes(armed));
  if (repriced.length) entry.disarmed = repriced;
  return { type: "setRules", rulesBefore };
}
