import { inflateSync } from "fflate";
import * as v from "valibot";
import { num, str } from "../../rules/fields";
import { keysOf } from "../../rules/ledger/history";
import { Entry } from "../../rules/ledger/entry";
import { attempt } from "../../util/attempt";
import { rawFlag } from "../documents";
import { intact, json, readFlag } from "./problems";

export type Page = JournalEntryPage.Implementation;

/** Every client loads every page and keeps it, so since this format its entries are deflated, in Base64. */
const PACKED = 2;

const unpack = (packed: string): string =>
  new TextDecoder().decode(inflateSync(Uint8Array.from(atob(packed), (char) => char.charCodeAt(0))));

/** Part of the format. Keys about one thing, such as `id` and `of:id`, share a hash, which halves the index. */
export function hash(key: string): number {
  const subject = key.split(":")[1] ?? key;
  let sum = 0;
  for (let i = 0; i < subject.length; i++) sum = (sum * 131 + subject.charCodeAt(i)) & 0x3fffffff;
  return sum;
}

const hashesOf = (list: Entry[]): number[] => [
  ...new Set(list.flatMap((entry) => [entry.id, ...keysOf(entry)].map(hash))),
];

const Index = v.object({ format: v.literal(PACKED), hashes: v.array(num) });
const entries = json(v.array(Entry));
const Contents = v.variant("format", [
  v.object({ format: v.literal(1), book: str, entries }),
  v.object({
    ...Index.entries,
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

/** The hashes of the ids and keys on a page. One that lists them need not be unpacked. */
export function hashesOn(page: Page): number[] {
  const record = rawFlag(page, "ledger");
  return v.is(Index, record) ? record.hashes : hashesOf(entriesOn(page));
}

/** The record of a page that holds these entries. */
export async function recordOf(book: string, list: Entry[]): Promise<v.InferInput<typeof Contents>> {
  const stream = new Blob([JSON.stringify(list)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return {
    format: PACKED,
    book,
    hashes: hashesOf(list),
    entries: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  };
}
