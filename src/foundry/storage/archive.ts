import { type History, historyOf } from "../../rules/ledger/history";
import type { Entry } from "../../rules/ledger/entry";
import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { at } from "../../util/unknown";
import { rawFlag } from "../documents";
import { type Page, readPage, recordOf } from "./pages";
import { presenter } from "../presenter";
import { intact } from "./problems";
import { saved } from "./store";

const JOURNAL = "fateShardsLedger";
/** When the setting holds `FULL` entries, about an evening's worth, all but the last `KEPT` go to the journal. */
const FULL = 48;
const KEPT = 8;

/** The entries of each page that has been read. */
const entriesByPage = new Map<Page, Entry[]>();
let older: { book: string; history: History } | undefined;
let current: { ledger: Entry[]; history: History } | undefined;
let archiving = false;

/** Every page of the ledger's journal, those of ledgers that an import replaced too. */
export const ledgerPages = (): Page[] => game.journal.get(JOURNAL)?.pages.contents ?? [];

function entriesOn(page: Page): Entry[] {
  const entries = entriesByPage.get(page) ?? intact(readPage(page)) ?? [];
  entriesByPage.set(page, entries);
  return entries;
}

function readBook(book: string): History {
  const pages = ledgerPages().filter((page) => rawFlag(page, "ledger.book") === book);
  const entries = pages.sort((a, b) => a.sort - b.sort).flatMap(entriesOn);
  // Two tabs may both have archived an entry. It keeps its first place.
  return historyOf([...new Map(entries.map((entry) => [entry.id, entry])).values()]);
}

/** The entries in the GM's journal. */
function archive(): History {
  const { book } = saved();
  if (older?.book !== book) older = { book, history: readBook(book) };
  return older.history;
}

/** The whole ledger. */
export function history(): History {
  const { ledger } = saved();
  if (current?.ledger !== ledger) current = { ledger, history: historyOf(ledger, archive) };
  return current.history;
}

/** The entries that the setting must still hold. */
export const unarchived = (): Entry[] => saved().ledger.filter(({ id }) => !archive().get(id));

/** Adds pages to the GM's journal, in one write. */
export async function addPages(list: { name: string; content: string; flags: object }[]): Promise<void> {
  const pages = list.map(({ name, content, flags }, i) => ({
    ...{ name, type: "text", text: { content }, flags: { [MODULE_ID]: flags } },
    sort: saved().rev * 10_000 + i,
  }));
  const journal = game.journal.get(JOURNAL);
  const data = { _id: JOURNAL, name: game.i18n.localize(`${MODULE_ID}.ledger.journal`), pages };
  const made = journal
    ? (await journal.createEmbeddedDocuments("JournalEntryPage", pages as never)).length === pages.length
    : await JournalEntry.create(data as never, { keepId: true });
  if (!made) throw new Error("The ledger's journal could not be written");
}

/** Copies entries to the journal. The setting drops them with its next write, so none is ever in neither place. */
export async function archiveEntries(entries: Entry[]): Promise<void> {
  const { book } = saved();
  // A page is read whole, so an imported campaign is spread over many.
  const pages = Array.from({ length: Math.ceil(entries.length / FULL) }, (_, i) => {
    const batch = entries.slice(i * FULL, (i + 1) * FULL);
    return { ...presenter().page(batch), flags: { ledger: recordOf(book, batch) } };
  });
  if (pages.length) await addPages(pages);
}

/** Archives the older part of the ledger once it has grown long. Nothing waits for this. */
export function archiveSoon(): void {
  const entries = unarchived();
  if (archiving || entries.length < FULL) return;
  archiving = true;
  archiveEntries(entries.slice(0, -KEPT))
    .catch(console.warn)
    .finally(() => (archiving = false));
}

export function watchArchive(): void {
  for (const hook of ["create", "update", "delete"].flatMap((verb) => [
    `${verb}JournalEntry`,
    `${verb}JournalEntryPage`,
  ])) {
    onHook(hook, (doc: object) => {
      if (at(doc, "id") !== JOURNAL && at(doc, "parent.id") !== JOURNAL) return;
      if (hook !== "createJournalEntryPage") entriesByPage.clear();
      older = undefined;
    });
  }
}
