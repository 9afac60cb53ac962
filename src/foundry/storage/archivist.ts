/** Writes the ledger's journal. Only a GM's tab loads this. */
import { lineOnly, recentIds } from "../../rules/ledger/old-entries";
import type { Entry } from "../../rules/model/entry";
import { difference, type Patch } from "../../util/patch";
import { flagPath, rawFlag, updateDocument } from "../documents";
import { addPages, allPages, archived, bookOf, entriesOn, type NewPage, pagesOf } from "./journal";
import { isOlder } from "./migrations";
import { type Page, pageRecord } from "./pages";

/** About an evening's worth of entries. */
const PAGE_SIZE = 50;

/** What is rewritten of a page is sent to every client, so pages are tidied with these entries, and not during play. */
const PAUSES: readonly Entry["type"][] = ["startSession", "endSession", "import"];

/** The name and the text of a page that holds these entries, and whether that text has to be written again later. */
export type PageText = (entries: Entry[]) => { name: string; content: string; textPending: boolean };

/** A page that is damaged, or still in an older format, is not added to. */
function roomOn(page: Page): number {
  const entries = entriesOn(page);
  return entries && !isOlder("ledger", rawFlag(page, "ledger")) ? Math.max(0, PAGE_SIZE - entries.length) : 0;
}

async function append(page: Page, book: string, entries: Entry[]): Promise<void> {
  const changes = { [flagPath("ledger.entries")]: pageRecord(book, entries).entries, [flagPath("textPending")]: true };
  await updateDocument(page, changes);
  if (entries.some(({ id }) => !rawFlag(page, `ledger.entries.${id}`)))
    throw new Error("The ledger's journal could not be written");
}

/** What brings a page's record to today's format, and shrinks its old entries. */
function recordChanges(page: Page, entries: Entry[], isOld: (entry: Entry) => boolean): Patch {
  const stored = rawFlag(page, "ledger");
  const mayShrink = (entry: Entry): boolean => isOld(entry) && (!entry.readOnly || entry.writes.length > 0);
  if (!isOlder("ledger", stored) && !entries.some(mayShrink)) return {};
  const shrunk = entries.map((entry) => (isOld(entry) ? lineOnly(entry) : entry));
  return difference(stored, pageRecord(bookOf(page), shrunk), flagPath("ledger"));
}

/** How the serving tab adds to the journal. */
export class Archivist {
  constructor(private readonly textOf: PageText) {}

  async add(book: string, entries: Entry[]): Promise<void> {
    const last = pagesOf(book).at(-1);
    const room = last ? roomOn(last) : 0;
    if (last && room) await append(last, book, entries.slice(0, room));
    if (entries.length > room) await addPages(this.#pagesFor(book, entries.slice(room)));
    if (entries.some(({ type }) => PAUSES.includes(type))) await this.tidy(book);
  }

  /** Puts entries that were lost back, before all others. */
  async addEarlier(book: string, entries: Entry[]): Promise<void> {
    const pages = this.#pagesFor(book, entries);
    if (pages.length) await addPages(pages, (allPages()[0]?.sort ?? 0) - pages.length - 1);
  }

  /**
   * Saves every page in today's format and with its text up to date, and shrinks the old entries of this book. Each
   * changes in one write, and reads the same before and after. So a tab that is cut off leaves the rest for the next.
   */
  async tidy(book: string): Promise<void> {
    const recent = recentIds(archived(book));
    const writes = allPages().map(async (page) => {
      const entries = entriesOn(page);
      if (!entries) return;
      // The undo of an import goes back to the book that it replaced, so other books stay whole.
      const isOld = ({ id }: Entry): boolean => bookOf(page) === book && !recent.has(id);
      const changes = { ...recordChanges(page, entries, isOld), ...this.#textChanges(page, entries) };
      if (Object.keys(changes).length) await updateDocument(page, changes);
    });
    await Promise.all(writes);
  }

  #textChanges(page: Page, entries: Entry[]): Patch {
    if (!rawFlag(page, "textPending")) return {};
    const { content, textPending } = this.textOf(entries);
    return { "text.content": content, [flagPath("textPending")]: textPending };
  }

  #pagesFor(book: string, entries: Entry[]): NewPage[] {
    return Array.from({ length: Math.ceil(entries.length / PAGE_SIZE) }, (_, i) => {
      const batch = entries.slice(i * PAGE_SIZE, (i + 1) * PAGE_SIZE);
      const { textPending, ...text } = this.textOf(batch);
      return { ...text, flags: { ledger: pageRecord(book, batch), textPending } };
    });
  }
}
