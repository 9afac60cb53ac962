import * as v from "valibot";
import { explain } from "../../rules/fields";
import { FORMAT } from "../../rules/records";
import { numberAt } from "../../util/unknown";
import { type Doc, rawFlag } from "../documents";
import { signal } from "../../util/signal";

/** A saved record that this code cannot read, and so never overwrites. */
export interface Problem {
  /** The table's setting, or the flag `key` of a document. */
  key: string;
  doc?: Doc;
  raw: unknown;
  newer: boolean;
  why: string;
}

const problems = new Map<string, Problem>();

/** A record was found that cannot be read. */
export const problemFound = signal<[Problem]>();

export const knownProblems = (): Problem[] => [...problems.values()];

/** Validates a saved record, and keeps the list of problems up to date. `latest` is its newest known format. */
export function readRecord<T>(
  schema: v.GenericSchema<unknown, T>,
  raw: unknown,
  key: string,
  doc?: Doc,
  latest = FORMAT,
): T | "damaged" {
  const place = [doc?.uuid, key].join();
  const result = v.safeParse(schema, raw, { abortEarly: true });
  if (result.success) {
    problems.delete(place);
    return result.output;
  }
  const known = problems.has(place);
  const problem = { key, doc, raw, newer: (numberAt(raw, "format") ?? 0) > latest, why: explain(result.issues) };
  problems.set(place, problem);
  if (!known) problemFound.fire(problem);
  return "damaged";
}

/** One of the module's flags on a document, if it is there. */
export const readFlag = <T>(
  doc: object,
  key: string,
  schema: v.GenericSchema<unknown, T>,
  latest?: number,
): T | "damaged" | undefined =>
  readRecord(v.nullish(schema), rawFlag(doc as Doc, key), key, doc as Doc, latest) ?? undefined;

/** A record, or nothing where it is damaged. */
export const intact = <T>(record: T | "damaged"): T | undefined => (record === "damaged" ? undefined : record);

/** A field that holds JSON as text, since Foundry would expand the dots in its keys. */
export const json = <T>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<string, T> =>
  v.pipe(v.string(), v.parseJson(), schema);
