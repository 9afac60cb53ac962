import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import english from "./lang/en.json" with { type: "json" };

const ROWS = 9;
const words = v.pipe(v.string(), v.nonEmpty());
const InjuryTable = v.strictObject({
  name: words,
  rows: v.pipe(v.array(v.strictTuple([words, words])), v.length(ROWS)),
});

/** An object with the keys of an English one. What is left out stays in English. */
function like<Key extends string, T>(
  fallback: Record<Key, unknown>,
  field: v.GenericSchema<unknown, T>,
): v.GenericSchema<unknown, Record<Key, T>> {
  const entries = Object.entries(fallback).map(([key, value]) => [key, v.optional(field, value)] as const);
  const schema: v.GenericSchema = v.optional(v.strictObject(Object.fromEntries(entries)), {});
  return schema as v.GenericSchema<unknown, Record<Key, T>>;
}

const Strings = v.strictObject({
  labels: like(english.labels, words),
  journal: v.optional(words, english.journal),
  macros: like(english.macros, words),
  warnings: like(english.warnings, words),
  injuryHint: v.optional(words, english.injuryHint),
  injuries: like(english.injuries, InjuryTable),
});

/** All that the packs say, in one language. `rules` is Markdown. */
export type PackText = v.InferOutput<typeof Strings> & { rules: string };

/** Reads a text file without the byte order mark that some editors add. */
export const readText = (path: string): string => new TextDecoder().decode(readFileSync(path));

/** The packs' text from `<lang>.json` and `<lang>.md` in `dir`, with English for whatever is not there. */
export function packText(lang = "en", dir = "packs/lang"): PackText {
  const [strings, rules] = [join(dir, `${lang}.json`), join(dir, `${lang}.md`)];
  const result = v.safeParse(
    v.pipe(v.string(), v.parseJson(), Strings),
    existsSync(strings) ? readText(strings) : "{}",
  );
  if (!result.success) throw new Error(`${strings} cannot be used:\n${v.summarize(result.issues)}`);
  return { ...result.output, rules: readText(existsSync(rules) ? rules : "docs/rules.md") };
}
