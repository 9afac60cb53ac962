import { inTablesAndEntries, renameKeys } from "./migration";

/** Keys that were private words get names that say what they hold. */
export const plainNames = inTablesAndEntries({
  table: renameKeys({ wards: "pendingReductions", marks: "lastingEffects" }),
  entry: renameKeys({ steps: "writes", veiled: "dieHidden", wards: "pendingReductions" }),
});
