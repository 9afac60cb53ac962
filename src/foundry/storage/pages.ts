/** Reads the pages of the ledger's journal. Most of a long campaign is never asked for, so each is validated only when it is. */
import * as v from "valibot";
import { Entry } from "../../rules/model/entry";
import { str } from "../../rules/model/fields";
import { type History, historyOf, keysOf } from "../../rules/model/history";
import { attempt } from "../../util/attempt";
import { rawFlag } from "../documents";
import { entryInText, textOfEntry } from "./entry-text";
import { formatOf, migrate } from "./migrations";
import { intact, readFlag } from "./problems";

export type Page = JournalEntryPage.Implementation;

const entriesIn = (texts: Record<string, string>): Entry[] =>
  Object.entries(texts).map(([id, text]) => entryInText(id, text));

/** The flag `ledger` of a page. Its entries are keyed by id, oldest first, so that adding one sends only that one. */
const PageRecord = v.object({
  book: str,
  entries: v.pipe(
    v.record(str, str),
    v.transform((texts): unknown => attempt(() => entriesIn(texts))),
    v.array(Entry),
  ),
});

/** That flag, as it is saved. */
export const pageRecord = (book: string, entries: Entry[]): { format: number; book: string; entries: object } => ({
  format: formatOf("ledger"),
  book,
  entries: Object.fromEntries(entries.map((entry) => [entry.id, textOfEntry(entry)])),
});

/** The ids and keys of a page's entries, read without validation. Throws for some pages that are damaged. */
function keysOn(page: Page): string[] {
  const { entries } = migrate("ledger", rawFlag(page, "ledger")) as { entries: Record<string, string> };
  return entriesIn(entries).flatMap((entry) => [entry.id, ...keysOf(entry)]);
}

/** One page as it stands. Make a new one when the page changes. */
export class PageReader {
  #record: { entries: Entry[] } | "damaged" | undefined;
  #history: History | undefined;
  #keys: Set<string> | undefined;

  constructor(private readonly page: Page) {}

  /** Undefined if the page is damaged. */
  get entries(): Entry[] | undefined {
    this.#record ??= readFlag(this.page, "ledger", PageRecord);
    return intact(this.#record)?.entries;
  }

  /** The page's history, if it has an entry with this id or key. */
  historyWith(key: string): History | undefined {
    this.#keys ??= new Set(attempt(() => keysOn(this.page)));
    return this.#keys.has(key) ? (this.#history ??= historyOf(this.entries ?? [])) : undefined;
  }
}

/** The entries on some pages. Two tabs may both have archived one, and then it keeps its first place. */
export function historyOfPages(pages: PageReader[]): History {
  const pageWith = (id: string): PageReader | undefined => pages.find((page) => page.historyWith(id)?.get(id));
  const firstOn = (page: PageReader, entries: Entry[] = []): Entry[] =>
    entries.filter(({ id }) => pageWith(id) === page);
  return {
    get: (id) => pageWith(id)?.historyWith(id)?.get(id),
    touching(key) {
      // Every message in the chat log is looked up, and nearly all are on no page, so a miss must cost little.
      const found: Entry[] = [];
      for (const page of pages) {
        const entries = page.historyWith(key)?.touching(key);
        if (entries) found.push(...firstOn(page, entries));
      }
      return found;
    },
    *newest() {
      for (const page of pages.toReversed()) yield* firstOn(page, page.entries).reverse();
    },
  };
}
