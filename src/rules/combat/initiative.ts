/** A row of the tracker. */
export interface Row {
  id: string;
  initiative: number | null;
  /** The tracker skips it. */
  down: boolean;
}

export interface Order {
  round: number;
  turn: number;
  rows: Row[];
}

/** A change that can be made now comes with the place at which the tracker must then stand. */
type Reordering = { turn: number } | "wait";

/** Whether a move from one initiative to another passes this one. A tie counts, since the system breaks it. */
const passes = (from: number, to: number, other: number | null): boolean =>
  other !== null && Math.min(from, to) <= other && other <= Math.max(from, to);

/** Whether nobody has finished a turn in this round. */
const isFirstTurn = ({ rows, turn }: Order): boolean => rows.slice(0, turn).every(({ down }) => down);

/** The place of the first to act, once this row has that initiative. */
function firstToAct({ rows, turn }: Order, moved: Row, to: number): number {
  const initiativeOf = (row: Row): number => (row === moved ? to : row.initiative) ?? -Number.MAX_VALUE;
  const sorted = rows.toSorted((a, b) => initiativeOf(b) - initiativeOf(a));
  return turn ? sorted.findIndex((row) => !row.down || row === rows[turn]) : 0;
}

/**
 * When a changed initiative may re-sort the tracker, so that nobody loses a turn and nobody gets two. In a round's
 * first turn it may at once, and the round goes on from the new top. Later it must not carry anybody past the tracker,
 * and so waits until it would not: for the next round at the latest.
 */
export function reordering(order: Order, id: string, to: number): Reordering {
  const { rows, round, turn } = order;
  const moved = rows.find((row) => row.id === id);
  const acting = rows[turn];
  const from = moved?.initiative ?? null;
  const isUnderWay = !!round && !!acting;
  const changesInitiative = !!moved && from !== null && from !== to;
  if (!isUnderWay || !changesInitiative) return { turn };
  const obstacles = moved === acting ? rows.filter((row) => row !== moved) : [acting];
  if (!obstacles.some(({ initiative }) => passes(from, to, initiative))) return { turn };
  return isFirstTurn(order) ? { turn: firstToAct(order, moved, to) } : "wait";
}
