/**
 * Forgiving schemas, for reading a game system's data once into a typed shape. A field that is missing or of another
 * type reads as absent, so `v.parse` never throws on them and one odd field does not cost the rest.
 */
import * as v from "valibot";

type Schema<T> = v.GenericSchema<unknown, T>;

/** What the schema accepts, or else the fallback. */
const or = <T, F>(schema: Schema<T>, fallback: F): Schema<T | F> =>
  v.pipe(
    v.optional(v.unknown(), null),
    v.transform((value) => {
      const result = v.safeParse(schema, value);
      return result.success ? result.output : fallback;
    }),
  );

/** What the schema accepts, or else undefined. */
export const maybe = <T>(schema: Schema<T>): Schema<T | undefined> => or(schema, undefined);

/** A finite number. */
export const maybeNumber = maybe(v.pipe(v.number(), v.finite()));

/** A finite number, or else 0. */
export const count = or(v.pipe(v.number(), v.finite()), 0);

/** A string that is not empty. */
export const maybeText = maybe(v.pipe(v.string(), v.nonEmpty()));

/** Whether the field holds anything truthy. */
export const truthy: Schema<boolean> = v.pipe(v.optional(v.unknown(), null), v.transform(Boolean));

/** The items that the schema accepts. Anything but an array is an empty list. */
export const listOf = <T>(item: Schema<T>): Schema<T[]> =>
  v.pipe(
    or(v.array(maybe(item)), []),
    v.transform((items: (T | undefined)[]): T[] => items.filter((found) => found !== undefined)),
  );

/** An object of forgiving fields, read from data or from a live document. A missing object has every field absent. */
export const shape = <E extends v.ObjectEntries>(entries: E): Schema<v.InferOutput<v.ObjectSchema<E, undefined>>> =>
  v.pipe(
    v.optional(v.unknown(), null),
    v.transform((value) => (value && typeof value === "object" ? value : {})),
    v.object(entries),
  );
