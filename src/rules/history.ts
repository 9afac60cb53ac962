import type { Entry } from "./records";

/** The ledger, indexed. Entries never change: an undo or a narration is a later entry that touches them. */
export interface History {
  get(id: string): Entry | undefined;
  /** Every entry that touches a key or is about that message, oldest first. */
  touching(key: string): Entry[];
  /** Every entry, oldest first. */
  all(): Entry[];
}

/** The keys under which `touching` finds an entry. */
export const keysOf = ({ message, touches }: Entry): string[] => (message ? [message, ...touches] : touches);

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
  const join = (old: Entry[] = [], own: Entry[] = []): Entry[] => [...old.filter(({ id }) => !byId.has(id)), ...own];
  return {
    get: (id) => byId.get(id) ?? older?.().get(id),
    touching: (key) => join(older?.().touching(key), byKey.get(key)),
    all: () => join(older?.().all(), entries),
  };
}

export const entryKey = (id: string): string => `of:${id}`;
export const rollKey = (roll: { message: string; index: number }): string => `roll:${roll.message}:${roll.index}`;
export const hitKey = (id: string): string => `hit:${id}`;
export const lockKey = (lock: string, fighter: string): string => `${lock}:${fighter}`;

export const isUndone = (history: History, id: string): boolean =>
  history.touching(entryKey(id)).some(({ type }) => type === "undo");

/** The entries of one type that touch a key and have not been undone. */
export const standing = (history: History, key: string, type?: Entry["type"]): Entry[] =>
  history.touching(key).filter((entry) => entry.type === (type ?? entry.type) && !isUndone(history, entry.id));

/** The entries from the one with this id onwards. */
export function since(history: History, id: string): Entry[] {
  const all = history.all();
  return all.slice(
    Math.max(
      0,
      all.findLastIndex((entry) => entry.id === id),
    ),
  );
}
