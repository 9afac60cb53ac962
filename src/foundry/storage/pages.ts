import * as v from "valibot";
import { str } from "../../rules/fields";
import { Entry } from "../../rules/ledger/entry";
import { formatOf } from "./migrations";
import { json, readFlag } from "./problems";

export type Page = JournalEntryPage.Implementation;

/** The flag `ledger` of a page of the ledger's journal. */
const PageRecord = v.object({ book: str, entries: json(v.array(Entry)) });

/** The entries on a page. */
export function readPage(page: Page): Entry[] | "damaged" {
  const record = readFlag(page, "ledger", PageRecord);
  return record === "damaged" ? record : (record?.entries ?? []);
}

/** The record of a page that holds these entries. */
export const recordOf = (book: string, entries: Entry[]): v.InferInput<typeof PageRecord> & { format: number } => ({
  format: formatOf("ledger"),
  book,
  entries: JSON.stringify(entries),
});
