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
