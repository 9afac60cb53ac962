import type { Chance } from "../model/context";
import { GM, LIMITS } from "../model/fields";
import type { Armed, Move, Table, Who } from "../model/table";
import { covers, minus, negate, plus, type Shards, size, spread, tally } from "../model/shards";

export const THE_GM: Who = { id: GM, name: "GM" };

/** A table that nobody has played at. */
export const newTable = (stock: Omit<Shards, "miraculous">): Table => ({
  stock: { ...stock, miraculous: 0 },
  hands: [],
  deeds: [],
  session: { id: "", number: 0, open: false, seats: [] },
  armed: [],
  lastingEffects: [],
  pendingReductions: [],
  settled: [],
  known: [],
});

export const seatOf = (table: Table, holder: string): Table["hands"][number] | undefined =>
  table.hands.find(({ who }) => who.id === holder);

export const handOf = (table: Table, holder: string): Shards => seatOf(table, holder)?.shards ?? tally();

/** What is left of a hand once these armed effects have their shards. */
export const unreserved = (table: Table, id: string, armed: Armed[]): Shards =>
  minus(handOf(table, id), tally(armed.flatMap(({ holder, pay }) => (holder === id ? pay : []))));

export const pouchOf = (table: Table): Shards =>
  table.hands.reduce((pouch, hand) => minus(pouch, hand.shards), table.stock);

/** Whether no count is below zero, the stock is within its limit, and each Miraculous shard has its deed. */
export const isSound = (table: Table): boolean =>
  covers(pouchOf(table)) &&
  size(table.stock) <= LIMITS.shards &&
  table.deeds.length === table.stock.miraculous &&
  table.hands.every((hand) => {
    const { who, shards } = hand;
    const deeds = table.deeds.filter(({ holder }) => holder === who.id);
    return covers(shards) && deeds.length === shards.miraculous && seatOf(table, who.id) === hand;
  });

/** A deed in a hand, or in the pouch: the one of that name, or without a name, the oldest. */
function findDeed(table: Table, holder: string | undefined, name?: string): Table["deeds"][number] | undefined {
  const deeds = table.deeds.filter((deed) => deed.holder === holder);
  return name === undefined ? deeds[0] : deeds.findLast((deed) => deed.name === name);
}

/** Moves shards from the pouch to a hand, or back where negative. Miraculous ones take their deeds along. */
export function move(table: Table, who: Who, by: Shards, names: string[] = []): Move {
  const hand = seatOf(table, who.id);
  if (hand) Object.assign(hand, { who, shards: plus(hand.shards, by) });
  else table.hands.push({ who, shards: by });
  const [from, to] = by.miraculous > 0 ? [undefined, who.id] : [who.id, undefined];
  const deeds: string[] = [];
  for (let i = 0; i < Math.abs(by.miraculous); i++) {
    const deed = findDeed(table, from, names[i]);
    if (!deed) break;
    deed.holder = to;
    deeds.push(deed.name);
  }
  return { who, by, ...(deeds.length && { deeds }), ...(!hand && { first: true }) };
}

/** Returns shards from a hand to the pouch. With none to return, nobody becomes a holder. */
export const giveBack = (table: Table, who: Who, shards: Shards): Move[] =>
  size(shards) ? [move(table, who, negate(shards))] : [];

/** Adds Miraculous shards to the pouch. */
export function addDeeds(table: Table, names: string[]): void {
  table.stock.miraculous += names.length;
  table.deeds.push(...names.map((name) => ({ name })));
}

/** Takes these Miraculous shards out of the game. If one is not in the pouch, the table is left unsound. */
export function removeDeeds(table: Table, names: string[]): void {
  table.stock.miraculous -= names.length;
  for (const name of names) {
    const gone = findDeed(table, undefined, name);
    table.deeds = table.deeds.filter((deed) => deed !== gone);
  }
}

/** Draws for each holder without replacement, one shard at a time around the table in random order. */
export function draw(table: Table, holders: Who[], each: number, chance: Pick<Chance, "pick">): Move[] {
  const takeFrom = <T>(list: T[]): T[] => list.splice(chance.pick(list), 1);
  const pouch = spread(pouchOf(table));
  const hands = holders.map((who) => ({ who, drawn: spread(tally()) }));
  const waiting = [...hands];
  const order = hands.flatMap(() => takeFrom(waiting));
  for (let round = 0; round < each; round++) for (const hand of order) hand.drawn.push(...takeFrom(pouch));
  return hands.map(({ who, drawn }) => move(table, who, tally(drawn)));
}
