import * as v from "valibot";
import { isObject } from "../../../util/patch";
import { numberAt } from "../../../util/unknown";
import { deflatedPages } from "./001-deflated-pages";
import { plainPages } from "./002-plain-pages";
import { plainNames } from "./003-plain-names";
import { shortEntries } from "./004-short-entries";
import { safePictures } from "./005-safe-pictures";
import { ruleEvents } from "./006-rule-events";
import { oneList } from "./007-one-list";
import type { Migration, Raw, RecordKind, Reshape } from "./migration";

export type { RecordKind } from "./migration";

/** Every change to the shape of saved data, oldest first. Add new ones at the end, and never edit a released one. */
const MIGRATIONS: Migration[] = [
  deflatedPages,
  plainPages,
  plainNames,
  shortEntries,
  safePictures,
  ruleEvents,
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
