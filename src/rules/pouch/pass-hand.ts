import type { PassedHand } from "../model/entry";
import { handKey, SEATS } from "../model/keys";
import type { Table, Who } from "../model/table";
import { negate } from "../model/shards";
import { move, seatOf } from "./pouch";

/** The heir takes over the seat, unless they have one of their own. */
function passSeat({ session }: Table, from: string, heir: Who): void {
  const seat = session.seats.find(({ id }) => id === from);
  if (seat && !session.seats.some(({ id }) => id === heir.id)) seat.id = heir.id;
}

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

/** Gives a hand that was passed on its player and its seat again. Its shards have gone back already. */
export function restoreSeat(table: Table, { moves: [taken, given], seats = [], player }: PassedHand): void {
  const hand = taken && seatOf(table, taken.who.id);
  if (!hand) return;
  hand.player = player;
  const heirHadSeat = seats.some(({ id }) => id === given?.who.id);
  const tookSeat = !heirHadSeat && seats.some(({ id }) => id === hand.who.id);
  const seat = table.session.seats.find(({ id }) => id === given?.who.id);
  if (seat && tookSeat) seat.id = hand.who.id;
}

/** The keys of both hands, and of the seats if the hand had one. */
export function passedKeys({ moves, seats = [] }: PassedHand): string[] {
  const hadSeat = seats.some(({ id }) => id === moves[0]?.who.id);
  return [...moves.map(({ who }) => handKey(who.id)), ...(hadSeat ? [SEATS] : [])];
}
