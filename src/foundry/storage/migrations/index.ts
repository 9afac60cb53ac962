import * as v from "valibot";
import { isObject } from "../../../util/patch";
import { numberAt } from "../../../util/unknown";
import { inflate } from "../deflated";
import {
  inTablesAndEntries,
  type Migration,
  type Raw,
  type RecordKind,
  renameKeys,
  type Reshape,
  unchanged,
} from "./migration";
import { oneList } from "./one-list";
import { safePictures } from "./safe-pictures";

export type { RecordKind } from "./migration";

/** A page holds each entry as plain JSON, under its id. A deflated one is known by its index of hashes. */
function plainPage({ hashes, entries, ...page }: Raw): Raw {
  const list = JSON.parse(hashes ? inflate(String(entries)) : String(entries)) as Raw[];
  return { ...page, entries: Object.fromEntries(list.map((entry) => [entry.id, JSON.stringify(entry)])) as Raw };
}

/** Every change to the shape of saved data, oldest first. Add new ones at the end, and never edit a released one. */
const MIGRATIONS: Migration[] = [
  // Version 1.1.0 began to deflate the ledger's pages. The next migration undoes that, so an older page is left plain.
  { ledger: unchanged },
  { ledger: plainPage },
  // Keys that were private words get names that say what they hold.
  inTablesAndEntries({
    table: renameKeys({ wards: "pendingReductions", marks: "lastingEffects" }),
    entry: renameKeys({ steps: "writes", veiled: "dieHidden", wards: "pendingReductions" }),
  }),
  // A page may hold an old entry in short (see `entry-text.ts`), which earlier versions cannot read.
  { ledger: unchanged },
  safePictures,
  // A character's record may hold a change of rules, which earlier versions cannot read.
  { hero: unchanged },
  oneList,
];

/** The first of these takes a record from format 1 to format 2, and so on. */
const reshapesOf = (kind: RecordKind): Reshape[] => MIGRATIONS.flatMap((migration) => migration[kind] ?? []);

/** The format in which this version writes a kind of record. */
export const formatOf = (kind: RecordKind): number => reshapesOf(kind).length + 1;

/** Whether a record was saved in an earlier format than today's. */
export function isOlder(kind: RecordKind, raw: unknown): raw is Raw & { format: number } {
  if (!isObject(raw) || typeof raw.format !== "number") return false;
  return Number.isInteger(raw.format) && raw.format >= 1 && raw.format < formatOf(kind);
}

/** Whether a record was saved by a later version of the module. */
export const isNewer = (kind: RecordKind, raw: unknown): boolean => (numberAt(raw, "format") ?? 0) > formatOf(kind);

/** A record in today's format. One that is not older is returned as it is. Throws if an older one cannot be read. */
export function migrate(kind: RecordKind, raw: unknown): unknown {
  if (!isOlder(kind, raw)) return raw;
  const due = reshapesOf(kind).slice(raw.format - 1);
  return { ...due.reduce<Raw>((record, reshape) => reshape(record), raw), format: formatOf(kind) };
}

/** Accepts a record in any format so far. `schema` describes today's, and need not mention the `format` field. */
export function anyFormat<T>(kind: RecordKind, schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> {
  return v.pipe(
    v.unknown(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return migrate(kind, dataset.value);
      } catch (error) {
        addIssue({ message: String(error) });
        return NEVER;
      }
    }),
    v.looseObject({ format: v.literal(formatOf(kind)) }),
    v.transform((record): unknown => record),
    schema,
  );
}
