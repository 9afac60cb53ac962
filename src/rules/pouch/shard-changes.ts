import type { Entry, Restock } from "../model/entry";
import { GM } from "../model/fields";
import { deedKey, handKey, MIRACULOUS, POUCH, STOCK, SWAP } from "../model/keys";
import type { Move, Table } from "../model/table";
import { covers, isNothing, minus, negate, plus, type Shards, tally } from "../model/shards";
import { addDeeds, move, pouchOf } from "./pouch";
import { applyRestock, reverseOf } from "./stock";

/** The fields in which an entry of any type says what it did to the hands and the stock. */
export interface ShardChanges extends Pick<Entry, "type"> {
  /** What went back to the pouch before `moves`. */
  returned?: Move[];
  moves?: Move[];
  restock?: Restock;
  /** The deeds of Miraculous shards that left the game. */
  destroyed?: string[];
}

const allMoves = ({ returned = [], moves = [] }: ShardChanges): Move[] => [...returned, ...moves];

/** By how much the stock changed. */
const stockChangeOf = ({ restock, destroyed = [] }: ShardChanges): Shards =>
  minus(restock?.by ?? tally(), { ...tally(), miraculous: destroyed.length });

/** The names of the deeds whose shards moved, came or went. */
export function deedsIn(changes: ShardChanges): string[] {
  const { added = [], removed = [] } = changes.restock ?? {};
  return [...allMoves(changes).flatMap(({ deeds = [] }) => deeds), ...added, ...removed];
}

/** The keys of the hands, deeds and numbers that these changes changed. */
export function shardKeys(changes: ShardChanges): string[] {
  const moves = allMoves(changes);
  const stock = stockChangeOf(changes);
  const amounts = [stock, ...moves.map(({ by }) => by)];
  return [
    ...moves.map(({ who }) => handKey(who.id)),
    ...deedsIn(changes).map(deedKey),
    ...(isNothing(stock) ? [] : [STOCK]),
    ...(amounts.every(isNothing) ? [] : [POUCH]),
    ...(amounts.some(({ miraculous }) => miraculous) ? [MIRACULOUS] : []),
    ...(moves.some(({ who, by }) => who.id === GM && by.miraculous) ? [SWAP] : []),
  ];
}

/** Puts the shards back where they were. Returns the moves that this took. */
export function moveBack(table: Table, changes: ShardChanges): Move[] {
  const moves = allMoves(changes).reverse();
  addDeeds(table, changes.destroyed ?? []);
  const back = moves.map(({ who, by, deeds }) => move(table, who, negate(by), deeds));
  if (changes.restock) applyRestock(table, reverseOf(changes.restock));
  // Whoever got their first hand by mistake is no holder again.
  const newcomers = moves.filter(({ first }) => first).map(({ who }) => who.id);
  table.hands = table.hands.filter(({ who, shards }) => !newcomers.includes(who.id) || !isNothing(shards));
  return back;
}

/** The shards in each hand, by holder, and in the pouch, under the empty id. */
type Counts = Map<string, Shards>;

function count(counts: Counts, changes: ShardChanges, apply: typeof plus): void {
  const add = (place: string, by: Shards): void => void counts.set(place, apply(counts.get(place) ?? tally(), by));
  add("", stockChangeOf(changes));
  for (const { who, by } of allMoves(changes)) {
    add(who.id, by);
    add("", negate(by));
  }
}

/**
 * Whether every hand and the pouch would have held enough at each moment, had only the `kept` ones of `all` these
 * changes been made. Both are oldest first, and `all` led to this table.
 */
export function wouldHaveSufficed(table: Table, all: ShardChanges[], kept: ShardChanges[]): boolean {
  const counts: Counts = new Map(table.hands.map(({ who, shards }) => [who.id, shards]));
  counts.set("", pouchOf(table));
  for (const changes of all) count(counts, changes, minus);
  return kept.every((changes) => {
    count(counts, changes, plus);
    return [...counts.values()].every((shards) => covers(shards));
  });
}
