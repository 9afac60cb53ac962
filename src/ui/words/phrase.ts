import type { Phrase } from "../../rules/model/effect";
import { plural, t } from "./text";

/** An effect's phrase in the user's language, with any further values that it may use. */
export function wordsOf({ key, values, count }: Phrase, more: Phrase["values"] = {}): string {
  const all = { ...more, ...values };
  return count === undefined ? t(key, all) : plural(key, count, all);
}
