/** Keeps a list and a character sheet in agreement. The list follows the table's edits, and the sheet follows the list. */
import type { Body, Health, Hp, HpItem, HpList, Marks, Stats, Step } from "../model/hit-points";
import type { Sheet } from "../model/world";
import { isSameHp, play, takenOf } from "./play";

type Limits = Pick<Sheet, "max" | "maxBuffer" | "floor" | "stats">;

/** Stands in for the hit points of a creature whose own cannot be read. */
const ALIVE: Hp = { value: 1, temp: 0, buffer: 0 };

export const withItem = (list: HpList, item: HpItem): HpList => ({ ...list, items: [...list.items, item] });

/** Items that nobody has named are numbered, so that two clients that notice the same thing give it the same id. */
const nextId = ({ items }: HpList): string =>
  `#${1 + Math.max(0, ...items.map(({ id }) => (id.startsWith("#") ? Number(id.slice(1)) : 0)))}`;

const marksWhere = (marks: Marks, test: (key: string, value: number) => boolean): Marks =>
  Object.fromEntries(Object.entries(marks).filter(([key, value]) => test(key, value)));

/** The marks that are not as in `others`. */
export const differing = (marks: Marks, others: Marks): Marks =>
  marksWhere(marks, (key, value) => value !== (others[key] ?? 0));

export const isEmpty = (marks: Marks): boolean => !Object.keys(marks).length;

/** With no maximum, nothing heals past the most that has been seen. One value below 0 shows that there is no floor. */
function statsOf({ max, maxBuffer = 0, floor, stats }: Limits, hp: Hp, known?: Stats): Stats {
  return {
    ...known,
    ...stats,
    sheetMax: max ?? known?.sheetMax ?? 0,
    max: Math.max(max ?? known?.max ?? 0, hp.value),
    maxBuffer: Math.max(maxBuffer, hp.buffer),
    floor: Number(floor && hp.value >= 0 && known?.floor !== 0),
  };
}

/** The list with stats that allow for these hit points: a sheet's, or else those that it has. */
export function withStats(list: HpList, step: Step, hp: Hp, sheet?: Limits): HpList {
  const known = play(list, step).stats;
  const stats = statsOf(sheet ?? { maxBuffer: known.maxBuffer, floor: true }, hp, known);
  return isEmpty(differing(stats, known)) ? list : withItem(list, { type: "edit", id: nextId(list), stats });
}

/** The list with whatever gain it takes to end at these hit points. `healed` is the whole amount, if not all of it fitted. */
export function withHp(list: HpList, step: Step, hp: Hp, healed = 0): HpList {
  const { hp: known, life, stats } = play(list, step);
  if (isSameHp(known, hp)) return list;
  const value = hp.value - known.value;
  return withItem(list, {
    type: "gain",
    id: nextId(list),
    value: healed && hp.value === stats.max ? Math.max(value, healed) : value,
    buffer: hp.buffer - known.buffer,
    ...(hp.temp > known.temp && { tempRose: hp.temp }),
    ...(hp.temp < known.temp && { tempFell: hp.temp }),
    ...(life === "dead" && { raises: true }),
  });
}

/** The list with a sheet's stats and hit points. Any that fell with the maximum, and were not just cut off by it, fall first. */
function withSheet(list: HpList, step: Step, hp: Hp, sheet: Sheet): HpList {
  const { max = Infinity, followsMax } = sheet;
  const fell = max < play(list, step).stats.sheetMax && (!!followsMax || hp.value < max);
  const moved = withHp(withStats(list, step, hp, fell ? { ...sheet, max: undefined } : sheet), step, hp);
  return fell ? withStats(moved, step, hp, sheet) : moved;
}

/**
 * Most systems leave a fall for the table to mark, so during one the sheet may lag behind the list, and only what
 * somebody has touched is an edit. The sheet is always right about a creature that is up, or that it says is dead.
 */
function withMarks(list: HpList, step: Step, seen: Marks): HpList {
  const { marks: known, life } = play(list, step);
  const touched = differing(seen, list.seen);
  const believed = life === "up" ? seen : { ...touched, ...(seen.dead && { dead: 1 }) };
  const marks = differing(believed, known);
  const isMarkedNow = (item: HpItem): boolean => item.type === "deathSave" && !!item.unmarked && !isEmpty(touched);
  const items = list.items.map((item) => (isMarkedNow(item) ? { ...item, unmarked: undefined } : item));
  if (isEmpty(marks)) return { ...list, items, seen };
  const last = items.findLast(({ type }) => type !== "edit");
  const inFall = life !== "up" && {
    was: marksWhere(known, (key) => key in marks),
    hit: last?.type === "hit" && takenOf(last) ? last.id : undefined,
  };
  return withItem({ ...list, items, seen }, { type: "edit", id: nextId(list), marks, ...inFall });
}

/** A creature's list, with all that has changed on its sheet since it was saved. */
export function healthOf(sheet: Sheet, step: Step, saved?: HpList): Health {
  const { marks } = sheet;
  const hp = sheet.hp ?? ALIVE;
  if (saved) return { saved, step, list: withMarks(withSheet(saved, step, hp, sheet), step, marks) };
  const found: Body = { hp, stats: statsOf(sheet, hp), marks, life: "up" };
  return { step, list: { start: step(found, { type: "edit" }, found), items: [], seen: marks } };
}

/** The marks that the rules call for and that the table has not made, each with what the sheet has instead. */
export const laggingMarks = ({ list, step }: Health): Marks => {
  const { marks } = play(list, step);
  return marksWhere(list.seen, (key, value) => value < (marks[key] ?? 0));
};

/**
 * The marks that a sheet should have once its list has changed. The module keeps up only what the table keeps up, so
 * it raises nothing past what is `lagging`. But a rescue, or a death that is taken off the sheet, is marked in full.
 */
export function marksAfter({ list, step }: Health, next: HpList, lagging: Marks): Marks {
  const [from, to] = [play(list, step), play(next, step)];
  const changed = next.items.filter((item) => !list.items.includes(item));
  // The table has yet to mark this save, and will go by its new result.
  if (changed.some((item) => item.type === "deathSave" && item.unmarked)) return list.seen;
  const isRescue = changed.some(({ type }) => type === "rescue");
  const inFull = isRescue || (!!list.seen.dead && to.life !== "dead");
  const markOf = (key: string, seen: number): number => {
    const due = to.marks[key] ?? 0;
    if (inFull) return due;
    return from.life === to.life && due === (from.marks[key] ?? 0) ? seen : Math.min(due, lagging[key] ?? due);
  };
  return Object.fromEntries(Object.entries(list.seen).map(([key, seen]) => [key, markOf(key, seen)]));
}
