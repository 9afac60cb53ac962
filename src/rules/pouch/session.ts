import type { Context, Draft, Verdict } from "../model/context";
import { GM } from "../model/fields";
import { entryKey } from "../model/history";
import { POUCH } from "../model/keys";
import type { Move, Table, Who } from "../model/table";
import { type Shards, size, spread, tally } from "../model/shards";
import type { Creature } from "../model/world";
import { draw, giveBack, handOf, pouchOf, seatOf, THE_GM } from "./pouch";

/** What goes back to the pouch before a session's deal: the GM's leftovers, and the lowest shards over the cap. */
export const returning = ({ table, settings: { carry } }: Context): { who: Who; shards: Shards }[] =>
  table.hands.map(({ who, shards }) => ({
    who,
    shards: who.id === GM ? shards : tally(carry ? spread(shards).slice(0, -carry) : []),
  }));

/** The players' hands that are over the limit on saved shards, and by how many. */
export const overLimit = (context: Context): { who: Who; count: number }[] =>
  returning(context).flatMap(({ who, shards }) => (who.id !== GM && size(shards) ? { who, count: size(shards) } : []));

/** How many shards a deal to this many players would lack: at the start of a session, or to latecomers. */
export function shortfall(context: Context, players: number, when: "start" | "late" = "start"): number {
  const { draw: each, gmDraw, gmDrawPerSeat } = context.settings;
  const returned = when === "start" ? returning(context).reduce((sum, { shards }) => sum + size(shards), 0) : 0;
  const needed = players * (each + gmDrawPerSeat) + (when === "start" ? gmDraw : 0);
  return Math.max(0, needed - returned - size(pouchOf(context.table)));
}

/** Why so many shards cannot be drawn in mid-session, if they cannot. The GM's Miraculous shard goes back first (S8). */
export function checkDraw({ table }: Context, count: number): Verdict {
  if (handOf(table, GM).miraculous) return "swap-pending";
  return size(pouchOf(table)) < count ? "pouch-short" : undefined;
}

/** With no lower shard left to trade for, the GM's Miraculous shards just go back. */
export function returnUntradable(table: Table): Move[] {
  const pouch = pouchOf(table);
  if (size(pouch) > pouch.miraculous) return [];
  return giveBack(table, THE_GM, { ...tally(), miraculous: handOf(table, GM).miraculous });
}

/** A draw that leaves no lower shard in the pouch would have gone otherwise with one more there. */
export function noteDrained({ table, entry }: Draft): void {
  const pouch = pouchOf(table);
  if (size(pouch) === pouch.miraculous) entry.touches.push(POUCH);
}

/** Draws for these players, and then for the GM: `gmDraw`, and more for each player. */
export function deal(draft: Draft, holders: Who[], gmDraw: number): Move[] {
  const { table, entry, settings, chance } = draft;
  entry.touches.push(entryKey(entry.id));
  entry.writes.push({ type: "card", doc: "" });
  if (!settings.shards) return draw(table, holders, 0, chance);
  const moves = [
    ...draw(table, holders, settings.draw, chance),
    ...draw(table, [THE_GM], gmDraw + holders.length * settings.gmDrawPerSeat, chance),
    ...returnUntradable(table),
  ];
  noteDrained(draft);
  return moves;
}

/** Gives each character a seat at this session, and deals to them. */
export function seatAndDeal(draft: Draft, characters: Creature[], gmDraw: number): Move[] {
  const { table, settings } = draft;
  const undealt = !settings.shards || undefined;
  table.session.seats.push(...characters.map(({ home, player }) => ({ id: home.id, player, undealt })));
  const holders = characters.map(({ home }) => home);
  const moves = deal(draft, holders, gmDraw);
  for (const { home, player } of characters) {
    const hand = seatOf(table, home.id);
    if (hand) hand.player = player;
  }
  return moves;
}

/** The hands of those who sat down while shards were turned off, and so have not drawn. */
export const undealtHolders = (table: Table): Who[] =>
  table.session.seats.flatMap(({ id, undealt }) => (undealt && seatOf(table, id)?.who) || []);
