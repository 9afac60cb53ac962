import type { Migration } from "./migration";

/** A record may hold a change of rules, which earlier versions cannot read. One without any comes to the same points. */
export const ruleEvents: Migration = { hero: (record) => record };
