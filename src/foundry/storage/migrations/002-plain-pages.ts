import { inflate } from "../deflated";
import type { Migration, Raw } from "./migration";

/** A page holds each entry as plain JSON, under its id. A deflated one is known by its index of hashes. */
export const plainPages: Migration = {
  ledger({ hashes, entries, ...page }) {
    const list = JSON.parse(hashes ? inflate(String(entries)) : String(entries)) as Raw[];
    return { ...page, entries: Object.fromEntries(list.map((entry) => [entry.id, JSON.stringify(entry)])) as Raw };
  },
};
