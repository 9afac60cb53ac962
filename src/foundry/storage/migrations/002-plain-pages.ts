import { inflateSync } from "fflate";
import type { Migration } from "./migration";

function inflate(base64: string): string {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  return new TextDecoder().decode(inflateSync(bytes));
}

/** A page holds its entries as plain JSON again. A deflated one is known by its index of hashes, which is dropped. */
export const plainPages: Migration = {
  ledger: ({ hashes, ...page }) => (hashes ? { ...page, entries: inflate(String(page.entries)) } : page),
};
