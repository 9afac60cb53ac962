import { isFalling, settle } from "../effects/body-effects";
import type { CommandOf } from "../commands";
import type { Context, Draft, Verdict } from "../context";
import { entryKey } from "../ledger/history";
import { draw, giveBack, handOf, move, pouchOf, seatOf, THE_GM } from "./pouch";
import { GM, type Who } from "../records";
import { type Shards, size, spread, tally } from "./shards";
import type { Creature } from "../world";

/** What goes back to the pouch before a deal: the GM's leftovers (S4), and the lowest shards over the cap (S6). */
const returning = ({ table, settings: { carry } }: Context): { who: Who; shards: Shards }[] =>
  table.hands.map(({ who, shards }) => ({
    who,
    shards: who.id === GM ? shards : tally(carry ? spread(shards).slice(0, -carry) : []),
  }));

/** How many shards a deal to this many seats would lack (S6). */
export function shortfall(context: Context, seats: number): number {
  const { draw: each, gmDraw, gmDrawPerSeat } = context.settings;
  const have = returning(context).reduce((sum, { shards }) => sum + size(shards), size(pouchOf(context.table)));
  return Math.max(0, seats * (each + gmDrawPerSeat) + gmDraw - have);
}

/** With no lower shard left to trade for, the GM's Miraculous shards just go back (S8). */
function returnUnswappable({ table, entry }: Draft): void {
  const pouch = pouchOf(table);
  if (size(pouch) > pouch.miraculous) return;
  entry.moves?.push(...giveBack(table, THE_GM, { ...tally(), miraculous: handOf(table, GM).miraculous }));
}

function deal(draft: Draft, seats: Creature[], gmDraw: number): void {
  const { table, entry, settings, chance } = draft;
  const uniform = (): number => chance.uniform();
  const holders = seats.map(({ home }) => home);
  table.session.seats.push(...seats.map(({ home, player }) => ({ id: home.id, player })));
  entry.moves = draw(table, holders, settings.shards ? settings.draw : 0, uniform);
  for (const { home, player } of seats) Object.assign(seatOf(table, home.id) ?? {}, { player });
  if (settings.shards) {
    entry.moves.push(...draw(table, [THE_GM], gmDraw + seats.length * settings.gmDrawPerSeat, uniform));
    returnUnswappable(draft);
  }
  entry.touches.push(entryKey(entry.id));
  entry.writes.push({ type: "card", doc: "" });
}

/** What ends with a session: armed and granted effects (B3, S36), wards, and the way back from death (S32). */
function close(draft: Draft): void {
  const { table, entry, world } = draft;
  entry.disarmed = table.armed.splice(0);
  entry.pendingReductions = table.pendingReductions.splice(0);
  entry.grants = table.lastingEffects.filter(({ effect }) => effect === "grantMajor");
  table.lastingEffects = table.lastingEffects.filter(({ effect }) => effect !== "grantMajor");
  for (const creature of world.party()) {
    if (creature.vitals.life === "dead" && isFalling(draft, creature)) settle(draft, creature, true);
  }
}

/** S2 to S6 */
export function startSession(draft: Draft, command: CommandOf<"startSession">): Verdict {
  const { table, entry, world, settings } = draft;
  const seats = command.seats.flatMap((id) => world.creature(id) ?? []);
  if (seats.length < command.seats.length) return "invalid:actor";
  if (new Set(seats.map(({ home }) => home.id)).size < seats.length) return "invalid:seats";
  entry.before = table.session;
  if (table.session.open) close(draft);
  if (settings.shards) entry.returned = returning(draft).flatMap(({ who, shards }) => giveBack(table, who, shards));
  table.session = { id: entry.id, number: table.session.number + 1, open: true, seats: [] };
  Object.assign(entry, { session: entry.id, amount: table.session.number });
  deal(draft, seats, settings.gmDraw);
  return undefined;
}

export function endSession(draft: Draft): Verdict {
  const { table, entry } = draft;
  if (!table.session.open) return "no-session";
  close(draft);
  table.session.open = false;
  Object.assign(entry, { returned: giveBack(table, THE_GM, handOf(table, GM)), amount: table.session.number });
  entry.writes.push({ type: "card", doc: "" });
  return undefined;
}

/** S5 */
export function dealIn(draft: Draft, _: unknown, creature: Creature): Verdict {
  const { table, entry } = draft;
  if (!table.session.open) return "no-session";
  const { home, player } = creature;
  if (table.session.seats.some((seat) => seat.id === home.id || (player && seat.player === player))) {
    return "already-seated";
  }
  if (draft.settings.shards && handOf(table, GM).miraculous) return "swap-pending";
  entry.who = home;
  entry.touches.push(entryKey(table.session.id));
  deal(draft, [creature], 0);
  return undefined;
}

/** S8 */
export function swapMiraculous(draft: Draft, { tier }: CommandOf<"swapMiraculous">): Verdict {
  const { table, entry, history } = draft;
  if (tier === "miraculous") return "gm-miraculous";
  if (!handOf(table, GM).miraculous) return "no-swap";
  const latecomer = history.touching(entryKey(table.session.id)).findLast(({ type }) => type === "dealIn");
  entry.touches.push(entryKey(table.session.id), ...(latecomer ? [entryKey(latecomer.id)] : []));
  entry.moves = pouchOf(table)[tier] ? [move(table, THE_GM, { ...tally([tier]), miraculous: -1 })] : [];
  returnUnswappable(draft);
  return entry.moves.length ? undefined : "pouch-short";
}
