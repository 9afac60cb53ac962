import type { Migration } from "./migration";

/** A page may hold an old entry in short (see `entry-text.ts`), which earlier versions cannot read. Whole ones read as before. */
export const shortEntries: Migration = { ledger: (page) => page };
