/** What the Foundry CLI and Foundry need of every document in a pack. */
export interface PackDocument {
  _id: string;
  _key: string;
  _stats: { coreVersion: string };
  name: string;
  [field: string]: unknown;
}

/** Foundry migrates a document that has no core version, so they carry an early one of the oldest supported generation. */
const CORE_VERSION = "13.341";

/** A document of `collection`. An embedded one is given its parent's id before its own. */
export function packDocument<T extends { name: string }>(
  collection: string,
  ids: [string] | [string, string],
  fields: T,
): PackDocument & T {
  const _id = ids[1] ?? ids[0];
  return { _id, _key: `!${collection}!${ids.join(".")}`, _stats: { coreVersion: CORE_VERSION }, ...fields };
}

/** Fills a readable stem out to the 16 characters of an id. Links and hotbars hold ids, so a stem never changes. */
export const toId = (stem: string): string => stem.padEnd(16, "0");

export const art = (name: string): string => `modules/fate-shards/assets/${name}.svg`;
