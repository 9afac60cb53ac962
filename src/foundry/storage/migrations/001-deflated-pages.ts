import type { Migration } from "./migration";

/** Version 1.1.0 began to deflate the ledger's pages. The next migration undoes that, so an older page is left plain. */
export const deflatedPages: Migration = { ledger: (page) => page };
