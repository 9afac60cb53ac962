/** The journal entry "Fate Shards Ledger", which only GMs see. Its pages hold the finished entries. */
import type { Entry } from "../../rules/model/entry";
import type { History } from "../../rules/model/history";
import { onAnyChange } from "../../util/hooks";
import { MODULE_ID } from "../../util/module-id";
import { rawFlag } from "../documents";
import { historyOfPages, type Page, PageReader } from "./pages";

export const JOURNAL_ID = "fateShardsLedger";

const readers = new WeakMap<Page, PageReader>();
let indexed: { book: string; history: History } | undefined;

function readerOf(page: Page): PageReader {
  const reader = readers.get(page) ?? new PageReader(page);
  readers.set(page, reader);
  return reader;
}

/** Every page, those of the books that an import replaced too. */
export const allPages = (): Page[] =>
  (game.journal.get(JOURNAL_ID)?.pages.contents ?? []).sort((a, b) => a.sort - b.sort);

export const bookOf = (page: Page): string => String(rawFlag(page, "ledger.book"));

export const pagesOf = (book: string): Page[] => allPages().filter((page) => bookOf(page) === book);

/** The entries on a page, unless it is damaged. */
export const entriesOn = (page: Page): Entry[] | undefined => readerOf(page).entries;

/** The entries of one book that have reached the journal. */
export function archived(book: string): History {
  if (indexed?.book !== book) indexed = { book, history: historyOfPages(pagesOf(book).map(readerOf)) };
  return indexed.history;
}

export interface NewPage {
  name: string;
  content: string;
  flags: { ledger?: object; textPending?: boolean; discarded?: string };
}

/** Adds pages in one write, to follow the sort order `after`. Creates the journal entry if there is none. */
export async function addPages(list: NewPage[], after = allPages().at(-1)?.sort ?? 0): Promise<void> {
  const pages = list.map(({ name, content, flags }, i) => ({
    name,
    type: "text" as const,
    text: { content },
    flags: { [MODULE_ID]: flags },
    sort: after + i + 1,
  }));
  const journal = game.journal.get(JOURNAL_ID);
  const name = game.i18n.localize(`${MODULE_ID}.ledger.journal`);
  const made = journal
    ? (await journal.createEmbeddedDocuments("JournalEntryPage", pages)).length === pages.length
    : await JournalEntry.create({ _id: JOURNAL_ID, name, pages }, { keepId: true });
  if (!made) throw new Error("The ledger's journal could not be written");
}

function forget(pages: Page[]): void {
  for (const page of pages) readers.delete(page);
  indexed = undefined;
}

/** Has a page read anew when it changes. */
export function watchJournal(): void {
  onAnyChange("JournalEntry", (journal) => {
    if (journal.id === JOURNAL_ID) forget(journal.pages.contents);
  });
  onAnyChange("JournalEntryPage", (page) => {
    if (page.parent?.id === JOURNAL_ID) forget([page]);
  });
}
