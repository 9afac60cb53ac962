import * as v from "valibot";
import { explain } from "../../rules/model/fields";
import { type Doc, rawFlag } from "../documents";
import { signal } from "../../util/signal";
import { anyFormat, isNewer, type RecordKind } from "./migrations";

/** A saved record that this code cannot read, and so never overwrites. */
export interface Problem {
  /** The table's setting, or the flag `key` of a document. */
  key: RecordKind;
  doc?: Doc;
  raw: unknown;
  newer: boolean;
  why: string;
}

const problems = new Map<string, Problem>();

/** A record was found that cannot be read. */
export const problemFound = signal<[Problem]>();

export const knownProblems = (): Problem[] => [...problems.values()];

const placeOf = (key: RecordKind, doc?: Doc): string => [doc?.uuid, key].join();

/** Takes a record off the list of problems. */
export function forgetProblem(key: RecordKind, doc?: Doc): void {
  if (problems.size) problems.delete(placeOf(key, doc));
}

/** Migrates and validates a saved record, and keeps the list of problems up to date. */
export function readRecord<T>(
  schema: v.GenericSchema<unknown, T>,
  raw: unknown,
  key: RecordKind,
  doc?: Doc,
): T | "damaged" {
  const result = v.safeParse(anyFormat(key, schema), raw, { abortEarly: true });
  if (result.success) {
    forgetProblem(key, doc);
    return result.output;
  }
  const known = problems.has(placeOf(key, doc));
  const problem = { key, doc, raw, newer: isNewer(key, raw), why: explain(result.issues) };
  problems.set(placeOf(key, doc), problem);
  if (!known) problemFound.fire(problem);
  return "damaged";
}

/** One of the module's flags on a document, if it is there. */
export function readFlag<T>(
  doc: object,
  key: RecordKind,
  schema: v.GenericSchema<unknown, T>,
): T | "damaged" | undefined {
  const raw = rawFlag(doc as Doc, key);
  if (raw !== undefined && raw !== null) return readRecord(schema, raw, key, doc as Doc);
  forgetProblem(key, doc as Doc);
  return undefined;
}

/** A record, or nothing where it is damaged. */
export const intact = <T>(record: T | "damaged"): T | undefined => (record === "damaged" ? undefined : record);

/** A field that holds JSON as text, since Foundry would expand the dots in its keys. */
export const json = <T>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<string, T> =>
  v.pipe(v.string(), v.parseJson(), schema);
