import { type History, historyOf } from "../../rules/ledger/history";
import type { Entry } from "../../rules/ledger/entry";
import { entriesOn, hash, hashesOn, type Page } from "./pages";

/** Pages of the ledger's journal, read as one history. */
export interface Shelf extends History {
  add(page: Page): void;
}

/**
 * Indexes pages by the hashes of their entries' ids and keys, and reads a page only when one of them is asked for. So
 * a long campaign costs a look-up no more time, and a client little more memory than the pages it already has.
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
    for (const key of hashesOn(page)) places.set(key, places.get(key)?.concat(page) ?? alone);
  }

  const holding = (key: string): History[] => places.get(hash(key))?.map(open) ?? [];
  // Two tabs may both have archived an entry. The first page that has it counts.
  const homeOf = (id: string): History | undefined => holding(id).find((history) => history.get(id));
  const ownOf = (history: History, entries: Iterable<Entry>): Entry[] =>
    [...entries].filter(({ id }) => (homeOf(id) ?? history) === history);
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
