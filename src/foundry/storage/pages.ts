import * as v from "valibot";
import { str } from "../../rules/model/fields";
import { Entry } from "../../rules/model/entry";
import { json, readFlag } from "./problems";

export type Page = JournalEntryPage.Implementation;

/** The flag `ledger` of a page. Its entries are keyed by id, oldest first, so that adding one sends only that one. */
const PageRecord = v.object({ book: str, entries: v.record(str, json(Entry)) });

/** The entries on a page. */
export function readPage(page: Page): Entry[] | "damaged" {
  const record = readFlag(page, "ledger", PageRecord);
  return record === "damaged" ? record : Object.values(record?.entries ?? {});
}

/** Entries as a page holds them. */
export const keyedById = (entries: Entry[]): Record<string, string> =>
  Object.fromEntries(entries.map((entry) => [entry.id, JSON.stringify(entry)]));
