import { isObject } from "../../../util/patch";
import { entryInText } from "../entry-text";

/** A saved record, or a part of one, that has not been validated yet. */
export type Raw = Record<string, unknown>;

/**
 * The kinds of saved record, each with its own format number: the world setting `table`, a page of the `ledger`, an
 * `export` file, and the flags of those names on actors, combatants and chat messages.
 */
export type RecordKind = "table" | "ledger" | "export" | "hero" | "hits" | "clock" | "edits";

/** Returns data in its next shape, without changing what it is given. */
export type Reshape = (old: Raw) => Raw;

/** One change to what is saved. It raises the format number of each kind that it names by one. */
export type Migration = Partial<Record<RecordKind, Reshape>>;

/** Reshapes an object, or each object of a list. Anything else is left as it is, for validation to report. */
function reshaped(value: unknown, reshape: Reshape): unknown {
  if (Array.isArray(value)) return value.map((item) => reshaped(item, reshape));
  return isObject(value) ? reshape(value) : value;
}

/** Gives keys new names, listed as `{ old: "new" }`. */
export const renameKeys =
  (names: Record<string, string>): Reshape =>
  (old) =>
    Object.fromEntries(Object.entries(old).map(([key, value]) => [names[key] ?? key, value]));

export const unchanged: Reshape = (old) => old;

/** A migration of the shared table, of ledger entries or of both, in every kind of record that holds them. */
export function inTablesAndEntries({
  table = unchanged,
  entry = unchanged,
}: Partial<Record<"table" | "entry", Reshape>>): Migration {
  const withTable: Reshape = (old) => ({ ...old, table: reshaped(old.table, table) });
  // The entry of an import holds the table that it replaced.
  const inEntry: Reshape = (old) => entry(old.replaced ? { ...old, replaced: reshaped(old.replaced, withTable) } : old);
  const withBoth: Reshape = (old) => ({ ...withTable(old), ledger: reshaped(old.ledger, inEntry) });
  const inText = (id: string, text: unknown): string =>
    JSON.stringify(reshaped(entryInText(id, String(text)), inEntry));
  const inEach: Reshape = (texts) =>
    Object.fromEntries(Object.entries(texts).map(([id, text]) => [id, inText(id, text)]));
  return {
    // The way back from the last entry fits only the old shape. Without it, an entry whose writes fail is left to undo.
    table: ({ back, ...old }) => withBoth(old),
    export: withBoth,
    ledger: (old) => ({ ...old, entries: reshaped(old.entries, inEach) }),
  };
}
