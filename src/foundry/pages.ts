import { inflateSync } from "fflate";
import * as v from "valibot";
import { str } from "../rules/fields";
import { Entry } from "../rules/records";
import { attempt } from "../systems/edits";
import { intact, json, readFlag } from "./problems";

export type Page = JournalEntryPage.Implementation;

/** Every client loads every page and keeps it, so since this format its entries are deflated, in Base64. */
const PACKED = 2;

const unpack = (packed: string): string =>
  new TextDecoder().decode(inflateSync(Uint8Array.from(atob(packed), (char) => char.charCodeAt(0))));

const entries = json(v.array(Entry));
const Contents = v.variant("format", [
  v.object({ format: v.literal(1), book: str, entries }),
  v.object({
    format: v.literal(PACKED),
    book: str,
    entries: v.pipe(
      str,
      v.transform((packed) => attempt(() => unpack(packed)) ?? packed),
      entries,
    ),
  }),
]);

/** The entries on a page of the ledger's journal. A damaged page has none. */
export const entriesOn = (page: Page): Entry[] => intact(readFlag(page, "ledger", Contents, PACKED))?.entries ?? [];

/** The record of a page that holds these entries. */
export async function recordOf(book: string, list: Entry[]): Promise<v.InferInput<typeof Contents>> {
  const stream = new Blob([JSON.stringify(list)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return { format: PACKED, book, entries: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
