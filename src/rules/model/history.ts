import type { Entry, EntryOf } from "./entry";

/** The ledger, indexed. Entries never change: an undo or a narration is a later entry that touches them. */
export interface History {
  get(id: string): Entry | undefined;
  /** Every entry that touches a key or is about that message, oldest first. */
  touching(key: string): Entry[];
  /** Every entry, newest first. A reader that stops early leaves the older ones unread. */
  newest(): Iterable<Entry>;
}

/** The keys under which `touching` finds an entry. */
export const keysOf = ({ message, touches, followUps = [] }: Entry): string[] => [
  ...(message ? [message] : []),
  ...touches,
  ...new Set(followUps.map((followUp) => damageKey(followUp.message))),
];

/** Indexes entries, after an older history that is not read again. */
export function historyOf(entries: Entry[], older?: () => History): History {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const byKey = new Map<string, Entry[]>();
  for (const entry of entries) {
    for (const key of keysOf(entry)) {
      const list = byKey.get(key);
      if (list) list.push(entry);
      else byKey.set(key, [entry]);
    }
  }
  // An entry is archived before it is trimmed, so for a while both parts hold it.
  const isOlder = ({ id }: Entry): boolean => !byId.has(id);
  return {
    get: (id) => byId.get(id) ?? older?.().get(id),
    touching: (key) => [...(older?.().touching(key).filter(isOlder) ?? []), ...(byKey.get(key) ?? [])],
    *newest() {
      yield* entries.toReversed();
      for (const entry of older?.().newest() ?? []) if (isOlder(entry)) yield entry;
    },
  };
}

export const entryKey = (id: string): string => `of:${id}`;
export const isEntryKey = (key: string): boolean => key.startsWith(entryKey(""));
export const rollKey = (roll: { message: string; index: number }): string => `roll:${roll.message}:${roll.index}`;
/** Finds the entries that a message's damage has followed. Nothing is undone along with them by this key. */
export const damageKey = (message: string): string => `damage:${message}`;
export const lockKey = (lock: string, fighter: string): string => `${lock}:${fighter}`;

/** The ids of the entries that an entry undoes, tells the story of or rules on. */
export const answeredBy = ({ touches }: Pick<Entry, "touches">): string[] =>
  touches.filter(isEntryKey).map((key) => key.slice(entryKey("").length));

export const isUndone = (history: History, id: string): boolean =>
  history.touching(entryKey(id)).some(({ type }) => type === "undo");

/** The entries that touch a key and have not been undone; with a type, only those of that type. */
export const standing = <T extends Entry["type"]>(history: History, key: string, type?: T): EntryOf<T>[] =>
  history
    .touching(key)
    .filter((entry): entry is EntryOf<T> => entry.type === (type ?? entry.type) && !isUndone(history, entry.id));

/** The entries from the one with this id onwards, oldest first. */
export function since(history: History, id: string): Entry[] {
  const entries: Entry[] = [];
  for (const entry of history.newest()) {
    entries.push(entry);
    if (entry.id === id) break;
  }
  return entries.reverse();
}

/** Every entry, oldest first. */
export const allOf = (history: History): Entry[] => [...history.newest()].reverse();

/** The entries after this one that have not been undone, oldest first. */
export const standingAfter = (history: History, id: string): Entry[] =>
  since(history, id)
    .slice(1)
    .filter((entry) => !isUndone(history, entry.id));

/** How many sessions have started since an entry, counted no further than `most`. */
export function sessionsSince(history: History, { id }: Entry, most: number): number {
  let sessions = 0;
  for (const entry of history.newest()) {
    if (entry.id === id || sessions === most) break;
    if (entry.type === "startSession" && !isUndone(history, entry.id)) sessions++;
  }
  return sessions;
}
