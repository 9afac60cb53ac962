import type { Entry } from "../../rules/model/entry";
import { type History, historyOf } from "../../rules/model/history";
import { onAnyChange } from "../../util/hooks";
import { MODULE_ID } from "../../util/module-id";
import { flagPath, rawFlag, updateDocument } from "../documents";
import { formatOf } from "./migrations";
import { keyedById, type Page, readPage } from "./pages";
import type { Archive } from "./table-store";

/** About an evening's worth of entries. */
const PAGE_SIZE = 50;

/** A page's text is sent whole to every client, so it is brought up to date only with these entries, not during play. */
const PAUSES: readonly Entry["type"][] = ["startSession", "endSession", "import"];

/** The name and the text of a page that holds these entries. */
export type PageText = (entries: Entry[]) => Promise<{ name: string; content: string }>;

interface NewPage {
  name: string;
  content: string;
  flags: { ledger?: object; textPending?: boolean; discarded?: string };
}

/** Two tabs may both have archived an entry. It keeps its first place. */
const withoutRepeats = (entries: Entry[]): Entry[] => [...new Map(entries.map((entry) => [entry.id, entry])).values()];

const isSameList = <T>(a: T[], b: T[]): boolean => a.length === b.length && a.every((item, i) => item === b[i]);

function pagesFor(book: string, entries: Entry[], textOf: PageText): Promise<NewPage[]> {
  const pages = Array.from({ length: Math.ceil(entries.length / PAGE_SIZE) }, async (_, i) => {
    const batch = entries.slice(i * PAGE_SIZE, (i + 1) * PAGE_SIZE);
    const ledger = { format: formatOf("ledger"), book, entries: keyedById(batch) };
    return { ...(await textOf(batch)), flags: { ledger } };
  });
  return Promise.all(pages);
}

/** Keeps finished entries on the pages of a journal entry that only GMs see. */
export class JournalArchive implements Archive {
  readonly #entriesByPage = new WeakMap<Page, Entry[] | "damaged">();
  /** The last page changes with every entry, so those before it are indexed apart. */
  #earlier: { pages: Entry[][]; history: History } | undefined;
  #whole: { book: string; history: History } | undefined;

  constructor(readonly id: string) {}

  /** Every page, those of ledgers that an import replaced too. */
  get pages(): Page[] {
    return (game.journal.get(this.id)?.pages.contents ?? []).sort((a, b) => a.sort - b.sort);
  }

  history(book: string): History {
    if (this.#whole?.book !== book) this.#whole = { book, history: this.#index(book) };
    return this.#whole.history;
  }

  async add(book: string, entries: Entry[], textOf: PageText): Promise<void> {
    const last = this.#pagesOf(book).at(-1);
    const room = last ? this.#roomOn(last) : 0;
    if (last && room) await this.#append(last, entries.slice(0, room));
    if (entries.length > room) await this.addPages(await pagesFor(book, entries.slice(room), textOf));
    if (entries.some(({ type }) => PAUSES.includes(type))) await this.#writePendingText(textOf);
  }

  /** Puts entries that were lost back, on pages before all others. */
  async addEarlier(book: string, entries: Entry[], textOf: PageText): Promise<void> {
    const pages = await pagesFor(book, entries, textOf);
    if (pages.length) await this.addPages(pages, (this.pages[0]?.sort ?? 0) - pages.length - 1);
  }

  /** Adds pages in one write, to follow the sort order `after`. Creates the journal entry if there is none. */
  async addPages(list: NewPage[], after = this.pages.at(-1)?.sort ?? 0): Promise<void> {
    const pages = list.map(({ name, content, flags }, i) => ({
      name,
      type: "text" as const,
      text: { content },
      flags: { [MODULE_ID]: flags },
      sort: after + i + 1,
    }));
    const journal = game.journal.get(this.id);
    const name = game.i18n.localize(`${MODULE_ID}.ledger.journal`);
    const made = journal
      ? (await journal.createEmbeddedDocuments("JournalEntryPage", pages)).length === pages.length
      : await JournalEntry.create({ _id: this.id, name, pages }, { keepId: true });
    if (!made) throw new Error("The ledger's journal could not be written");
  }

  /** Follows changes to the journal. */
  watch(): void {
    onAnyChange("JournalEntry", (journal) => {
      if (journal.id === this.id) this.#forget(journal.pages.contents);
    });
    onAnyChange("JournalEntryPage", (page) => {
      if (page.parent?.id === this.id) this.#forget([page]);
    });
  }

  #forget(pages: Page[]): void {
    for (const page of pages) this.#entriesByPage.delete(page);
    this.#whole = undefined;
  }

  #pagesOf(book: string): Page[] {
    return this.pages.filter((page) => rawFlag(page, "ledger.book") === book);
  }

  #read(page: Page): Entry[] | "damaged" {
    const entries = this.#entriesByPage.get(page) ?? readPage(page);
    this.#entriesByPage.set(page, entries);
    return entries;
  }

  #index(book: string): History {
    const pages = this.#pagesOf(book)
      .map((page) => this.#read(page))
      .filter((entries) => entries !== "damaged");
    const last = pages.pop() ?? [];
    if (!this.#earlier || !isSameList(this.#earlier.pages, pages))
      this.#earlier = { pages, history: historyOf(withoutRepeats(pages.flat())) };
    const earlier = this.#earlier.history;
    const newer = last.filter(({ id }) => !earlier.get(id));
    return historyOf(newer, () => earlier);
  }

  /** A page that is damaged, or still in an older format, is not written to. */
  #roomOn(page: Page): number {
    const entries = this.#read(page);
    if (entries === "damaged" || rawFlag(page, "ledger.format") !== formatOf("ledger")) return 0;
    return Math.max(0, PAGE_SIZE - entries.length);
  }

  async #append(page: Page, entries: Entry[]): Promise<void> {
    const changes = { [flagPath("ledger.entries")]: keyedById(entries), [flagPath("textPending")]: true };
    await updateDocument(page, changes);
    if (entries.some(({ id }) => !rawFlag(page, `ledger.entries.${id}`)))
      throw new Error("The ledger's journal could not be written");
  }

  async #writePendingText(textOf: PageText): Promise<void> {
    const writes = this.pages.map(async (page) => {
      const entries = rawFlag(page, "textPending") ? this.#read(page) : "damaged";
      if (entries === "damaged") return;
      const { content } = await textOf(entries);
      await updateDocument(page, { "text.content": content, [flagPath("textPending")]: false });
    });
    await Promise.all(writes);
  }
}
