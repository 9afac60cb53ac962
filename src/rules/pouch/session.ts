import { isGrant } from "../combat/lasting-effects";
import { unlockEveryone } from "../combat/locks";
import type { CommandOf } from "../commands";
import type { Context, Decided, Draft } from "../model/context";
import { isFalling, settle } from "../damage/falls";
import { GM } from "../model/fields";
import type { Lapsed } from "../model/entry";
import { entryKey } from "../model/history";
import type { Move, Table, Who } from "../model/records";
import type { Creature } from "../model/world";
import { draw, giveBack, handOf, move, pouchOf, seatOf, THE_GM } from "./pouch";
import { type Shards, size, spread, tally } from "../model/shards";

/** What goes back to the pouch before a session's deal: the GM's leftovers, and the lowest shards over the cap. */
const returning = ({ table, settings: { carry } }: Context): { who: Who; shards: Shards }[] =>
  table.hands.map(({ who, shards }) => ({
    who,
    shards: who.id === GM ? shards : tally(carry ? spread(shards).slice(0, -carry) : []),
  }));

/** How many shards a deal to this many players would lack: at the start of a session, or to latecomers. */
export function shortfall(context: Context, players: number, when: "start" | "late" = "start"): number {
  const { draw: each, gmDraw, gmDrawPerSeat } = context.settings;
  const returned = when === "start" ? returning(context).reduce((sum, { shards }) => sum + size(shards), 0) : 0;
  const needed = players * (each + gmDrawPerSeat) + (when === "start" ? gmDraw : 0);
  return Math.max(0, needed - returned - size(pouchOf(context.table)));
}

/** With no lower shard left to trade for, the GM's Miraculous shards just go back. */
function returnUntradable(table: Table): Move[] {
  const pouch = pouchOf(table);
  if (size(pouch) > pouch.miraculous) return [];
  return giveBack(table, THE_GM, { ...tally(), miraculous: handOf(table, GM).miraculous });
}

/** Draws for these players, and then for the GM: `gmDraw`, and more for each player. */
function deal(draft: Draft, holders: Who[], gmDraw: number): Move[] {
  const { table, entry, settings, chance } = draft;
  const uniform = (): number => chance.uniform();
  entry.touches.push(entryKey(entry.id));
  entry.writes.push({ type: "card", doc: "" });
  if (!settings.shards) return draw(table, holders, 0, uniform);
  return [
    ...draw(table, holders, settings.draw, uniform),
    ...draw(table, [THE_GM], gmDraw + holders.length * settings.gmDrawPerSeat, uniform),
    ...returnUntradable(table),
  ];
}

/** Gives each character a seat at this session, and deals to them. */
function seatAndDeal(draft: Draft, characters: Creature[], gmDraw: number): Move[] {
  const { table, settings } = draft;
  const undealt = !settings.shards || undefined;
  table.session.seats.push(...characters.map(({ home, player }) => ({ id: home.id, player, undealt })));
  const moves = deal(
    draft,
    characters.map(({ home }) => home),
    gmDraw,
  );
  for (const { home, player } of characters) {
    const hand = seatOf(table, home.id);
    if (hand) hand.player = player;
  }
  return moves;
}

/** Ends what lasts no longer than a session: locks, armed and free effects, waiting reductions, and the way back from death. */
function lapse(draft: Draft): Lapsed {
  const { table, entry, world } = draft;
  const grants = table.lastingEffects.filter((lasting) => isGrant(draft, lasting));
  table.lastingEffects = table.lastingEffects.filter((lasting) => !grants.includes(lasting));
  entry.disarmed = table.armed.splice(0);
  unlockEveryone(draft);
  for (const creature of world.party()) {
    if (creature.vitals.life === "dead" && isFalling(draft, creature)) settle(draft, creature, true);
  }
  return { grants, pendingReductions: table.pendingReductions.splice(0) };
}

/** Ends a session that is still open, and deals for a new one. */
export function startSession(draft: Draft, command: CommandOf<"startSession">): Decided {
  const { table, entry, world, settings } = draft;
  const before = table.session;
  if ((command.after ?? before.id) !== before.id) return "already-started";
  const characters = command.seats.flatMap((id) => world.creature(id) ?? []);
  if (characters.length < command.seats.length) return "invalid:actor";
  if (new Set(characters.map(({ home }) => home.id)).size < characters.length) return "invalid:seats";

  const lapsed = before.open ? lapse(draft) : {};
  const leftovers = settings.shards ? returning(draft) : undefined;
  const returned = leftovers?.flatMap(({ who, shards }) => giveBack(table, who, shards));
  table.session = { id: entry.id, number: before.number + 1, open: true, seats: [] };
  entry.session = entry.id;
  const moves = seatAndDeal(draft, characters, settings.gmDraw);
  return { type: "startSession", amount: table.session.number, before, ...lapsed, returned, moves };
}

export function endSession(draft: Draft): Decided {
  const { table, entry } = draft;
  if (!table.session.open) return "no-session";
  const lapsed = lapse(draft);
  table.session.open = false;
  entry.writes.push({ type: "card", doc: "" });
  const returned = giveBack(table, THE_GM, handOf(table, GM));
  return { type: "endSession", amount: table.session.number, ...lapsed, returned };
}

/** Seats a latecomer, once a session. */
export function dealIn(draft: Draft, _: unknown, creature: Creature): Decided {
  const { table, entry, settings } = draft;
  const { home, player } = creature;
  if (!table.session.open) return "no-session";
  if (table.session.seats.some((seat) => seat.id === home.id || (player && seat.player === player))) {
    return "already-seated";
  }
  if (settings.shards && handOf(table, GM).miraculous) return "swap-pending";
  entry.touches.push(entryKey(table.session.id));
  return { type: "dealIn", who: home, moves: seatAndDeal(draft, [creature], 0) };
}

/** The hands of those who sat down while shards were turned off, and so have not drawn. */
export const undealtHolders = (table: Table): Who[] =>
  table.session.seats.flatMap(({ id, undealt }) => (undealt && seatOf(table, id)?.who) || []);

/** Deals to those who have not drawn, after shards were turned on in the middle of a session. */
export function dealShards(draft: Draft): Decided {
  const { table, entry, settings, history } = draft;
  const holders = undealtHolders(table);
  if (!table.session.open) return "no-session";
  if (!holders.length) return "no-effect";
  if (handOf(table, GM).miraculous) return "swap-pending";
  const gmHasDrawn = history.get(table.session.id)?.moves?.some(({ who }) => who.id === GM);
  for (const seat of table.session.seats) delete seat.undealt;
  entry.touches.push(entryKey(table.session.id));
  return { type: "dealShards", moves: deal(draft, holders, gmHasDrawn ? 0 : settings.gmDraw) };
}

/** The GM trades a Miraculous shard for a lower one from the pouch. */
export function swapMiraculous({ table, entry, history }: Draft, { tier }: CommandOf<"swapMiraculous">): Decided {
  if (tier === "miraculous") return "gm-miraculous";
  if (!handOf(table, GM).miraculous) return "no-swap";
  const session = entryKey(table.session.id);
  const lateDeal = history.touching(session).findLast(({ type }) => type === "dealIn" || type === "dealShards");
  entry.touches.push(session, ...(lateDeal ? [entryKey(lateDeal.id)] : []));
  const trade = pouchOf(table)[tier] ? [move(table, THE_GM, { ...tally([tier]), miraculous: -1 })] : [];
  const moves = [...trade, ...returnUntradable(table)];
  return moves.length ? { type: "swapMiraculous", moves } : "pouch-short";
}
