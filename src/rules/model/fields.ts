import * as v from "valibot";
import { TIERS } from "./shards";

/** The most that the module accepts. Each is far above what a table needs. */
export const LIMITS = {
  text: 500,
  name: 40,
  shards: 10_000,
  seats: 100,
  points: 10,
  bonus: 20,
  level: 100,
  draw: 100,
  /** The most that a number in the settings reads as, since a macro can set any. */
  setting: 2500,
  /** The longest text that a browser can hold, and so the largest export that there can be. */
  importBytes: 536_870_888,
  requestsPerSecond: 20,
};

/** The holder id of the GM's hand. */
export const GM = "gm";

/** The kinds of roll that an effect can be armed for. */
export const ARMED_KINDS = ["attack", "save", "skill", "flat"] as const;

/** A whole number within bounds. */
export const whole = (max = Infinity, min = 0): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const str = v.string();
export const num = v.number();
export const flag = v.optional(v.boolean());
export const maybeStr = v.optional(str);
export const maybeNum = v.optional(num);
export const strings = v.array(str);
export const text = v.pipe(str, v.maxLength(LIMITS.text));
export const count = whole(LIMITS.shards);
export const tier = v.picklist(TIERS);
export const armedKind = v.optional(v.picklist(ARMED_KINDS));
export const anyObject = v.record(str, v.unknown());

/** An object with one field of the given schema for each tier. */
export const byTier = <T extends v.GenericSchema>(
  field: T,
): v.StrictObjectSchema<Record<(typeof TIERS)[number], T>, undefined> =>
  v.strictObject({ minor: field, moderate: field, major: field, miraculous: field });

/** Names the first field that a schema rejected, and why. */
export const explain = ([issue]: readonly [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]]): string =>
  [v.getDotPath(issue), issue.message].filter(Boolean).join(": ").slice(0, 200);

/** What names a creature, a message or an entry in a request. */
export const id = v.pipe(str, v.nonEmpty(), v.maxLength(200));
export const maybeId = v.optional(id);

/** The place of a roll among those of its message. */
export const rollIndex = v.optional(whole(1000));

/** A list that is no longer than the seats at a table. */
export const few = <T extends v.GenericSchema>(item: T): v.GenericSchema<v.InferOutput<T>[]> =>
  v.pipe(v.array(item), v.maxLength(LIMITS.seats));

/** A number of shards for some of the tiers. */
export const someShards = byTier(v.optional(count));

/** A request that fits its schema, or what is wrong with it. */
export function parsed<T>(schema: v.GenericSchema<unknown, T>, request: unknown): T | `invalid:${string}` {
  const result = v.safeParse(schema, request, { abortEarly: true });
  return result.success ? result.output : `invalid:${explain(result.issues)}`;
}
