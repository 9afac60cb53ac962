import { type History, historyOf, keysOf } from "../rules/history";
import type { Entry } from "../rules/records";
import { entriesOn, type Page } from "./pages";

/** Pages of the ledger's journal, read as one history. */
export interface Shelf extends History {
  add(page: Page): void;
}

/** Keys about one thing, such as `id` and `of:id`, share a hash, which halves the index. */
function hash(key: string): number {
  const subject = key.split(":")[1] ?? key;
  let sum = 0;
  for (let i = 0; i < subject.length; i++) sum = (sum * 131 + subject.charCodeAt(i)) & 0x3fffffff;
  return sum;
}

/**
 * Indexes pages by the hashes of their entries' ids and keys, and lets the entries themselves go until they are asked
 * for. So a long campaign costs a look-up no more time, and a client little more memory than the pages it already has.
 */
export function shelfOf(first: Page[]): Shelf {
  const pages: Page[] = [];
  const places = new Map<number, Page[]>();
  const opened = new Map<Page, WeakRef<History>>();

  function open(page: Page): History {
    const history = opened.get(page)?.deref() ?? historyOf(entriesOn(page));
    opened.set(page, new WeakRef(history));
    return history;
  }

  function add(page: Page): void {
    const alone = [page];
    pages.push(page);
    for (const entry of open(page).newest()) {
      for (const key of [entry.id, ...keysOf(entry)].map(hash)) {
        const others = places.get(key);
        if (others?.at(-1) !== page) places.set(key, others ? [...others, page] : alone);
      }
    }
  }

  const holding = (key: string): History[] => places.get(hash(key))?.map(open) ?? [];
  // Two tabs may both have archived an entry. The first page that has it counts.
  const homeOf = (id: string): History | undefined => holding(id).find((history) => history.get(id));
  const ownOf = (history: History, entries: Iterable<Entry>): Entry[] =>
    [...entries].filter(({ id }) => homeOf(id) === history);
  first.forEach(add);
  return {
    add,
    get: (id) => homeOf(id)?.get(id),
    touching: (key) => holding(key).flatMap((history) => ownOf(history, history.touching(key))),
    *newest() {
      for (const page of pages.toReversed()) yield* ownOf(open(page), open(page).newest());
    },
  };
}
