import * as v from "valibot";

/** Values by their paths. Unlike a patch of a document it reaches into lists, so that it stays small. */
export const Changes = v.array(v.tuple([v.array(v.string()), v.unknown()]));
export type Changes = v.InferOutput<typeof Changes>;

type Nested = Record<string, unknown>;

const isNested = (value: unknown): value is Nested => !!value && typeof value === "object";
const shapeOf = (data: Nested): string => JSON.stringify([Array.isArray(data), Object.keys(data).sort()]);
const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

function changesAt(path: string[], from: unknown, to: unknown): Changes {
  if (from === to) return [];
  if (!isNested(from) || !isNested(to) || shapeOf(from) !== shapeOf(to)) return [[path, to]];
  return Object.keys(to).flatMap((key) => changesAt([...path, key], from[key], to[key]));
}

/** What turns one piece of JSON data into another. */
export const changesBetween = (from: object, to: object): Changes => changesAt([], asJson(from), asJson(to));

function withValueAt(data: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (!isNested(data)) return data;
  return Object.assign(Array.isArray(data) ? [] : {}, data, { [key]: withValueAt(data[key], rest, value) });
}

/** A copy of some data with the changes made. */
export const withChanges = (data: object, changes: Changes): unknown =>
  changes.reduce<unknown>((copy, [path, value]) => withValueAt(copy, path, value), data);
