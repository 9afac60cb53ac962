/** How an entry changes a creature's list: with one write for the list and its hit points, and one for its marks. */
import type { Draft } from "../model/context";
import type { Forecast, Health, HpItem, HpList, Marks } from "../model/hit-points";
import type { Creature } from "../model/world";
import type { Write, WriteOf } from "../model/writes";
import { play } from "./play";
import { differing, isEmpty, laggingMarks, marksAfter } from "./sheet";

/** A saved list after a write. An item that is rewritten keeps its place, and so does any that has landed meanwhile. */
export function applyHits(saved: HpList | undefined, { start, to, from }: WriteOf<"hits">): HpList | undefined {
  const list = saved ?? (start && { start, items: [] });
  if (!list) return undefined;
  const twin = (items: HpItem[], { id }: HpItem): HpItem | undefined => items.find((item) => item.id === id);
  const kept = list.items.flatMap((item) => twin(to.items, item) ?? (twin(from.items, item) ? [] : item));
  return { ...list, items: [...new Set([...kept, ...to.items])], seen: to.seen };
}

/** Where a creature would be left with these items. */
export function forecast({ list, step }: Health, items: HpItem[]): Forecast {
  const { hp, life } = play({ ...list, items }, step);
  return { hp: hp.value, life };
}

/**
 * Has an entry leave a creature with these items, in place of any that it has planned so far. `lagging` are marks that
 * the table is known to leave unmade.
 */
export function setItems({ entry }: Draft, { who, health }: Creature, items: HpItem[], lagging: Marks = {}): void {
  const { list, saved } = health;
  const doc = who.id;
  const lag = { ...lagging, ...laggingMarks(health) };
  const seen = marksAfter(health, { ...list, items }, lag);
  const unsaved = items.filter((item) => !saved?.items.includes(item));
  const replaced = list.items.filter(({ id }) => unsaved.some((item) => item.id === id));
  const to = differing(seen, list.seen);
  const writes: Write[] = [
    {
      type: "hits",
      doc,
      ...(!saved && { start: list.start }),
      to: { items: unsaved, seen },
      from: { items: replaced, seen: list.seen },
      ...(!isEmpty(lag) && { lagging: lag }),
      leaves: forecast(health, items),
    },
    ...(isEmpty(to) ? [] : [{ type: "life" as const, doc, to, from: differing(list.seen, seen) }]),
  ];
  const others = entry.writes.filter((write) => write.doc !== doc || write.type !== "life");
  const place = others.findIndex((write) => write.doc === doc && write.type === "hits");
  entry.writes = place < 0 ? [...others, ...writes] : others.toSpliced(place, 1, ...writes);
}

export const addItem = (draft: Draft, creature: Creature, item: HpItem): void =>
  setItems(draft, creature, [...creature.health.list.items, item]);
