/** Reads the module's files, an export or a table's rules, and says in plain words what is wrong with one. */
import * as v from "valibot";
import { LIMITS } from "../../rules/model/fields";
import { MODULE_ID } from "../../util/module-id";
import { at } from "../../util/unknown";

/** Why a file cannot be used: a key under `invalid.file` in the language file, and after `?` the values that it names. */
export type FileFault = `invalid:file.${string}`;

export const fileFault = (cause: string, values: Record<string, string> = {}): FileFault =>
  `invalid:file.${cause}?${new URLSearchParams(values).toString()}`;

/** Far deeper than any file of the module's, and shallow enough that nothing which walks one runs out of stack. */
const DEEPEST = 100;
/** The most of a field's name or value that a message repeats. */
const QUOTED = 60;

const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/gs;

/** How many brackets are still open at the end of some JSON, or where it first gets too deep. */
function openBrackets(text: string): number {
  let open = 0;
  for (const [token] of text.matchAll(STRING_OR_BRACKET)) {
    if (token === "{" || token === "[") open++;
    if (token === "}" || token === "]") open--;
    if (open > DEEPEST) break;
  }
  return open;
}

/** The data in a file of this module's. `other` is the cause to give for a file that is none. */
export function parseFile(text: unknown, other: string): object | FileFault {
  if (typeof text !== "string") return fileFault(other);
  if (text.length > LIMITS.importBytes) return fileFault("size");
  if (!text.trim()) return fileFault("empty");
  if (!text.includes(MODULE_ID)) return fileFault(other);
  // Bytes that are no UTF-8 have been read as this sign. The module itself would save it as an escape.
  if (text.includes("\uFFFD")) return fileFault("encoding");
  const open = openBrackets(text);
  if (open > DEEPEST) return fileFault("tooDeep");
  try {
    const data: unknown = JSON.parse(text.trim());
    return at(data, "module") === MODULE_ID ? (data as object) : fileFault(other);
  } catch (error) {
    if (open > 0) return fileFault("cutShort");
    if (!/^\{.*\}$/s.test(text.trim())) return fileFault("textAround");
    // Each browser words this in its own way, and not every one names the line.
    const line = /line (\d+) column/.exec(String(error))?.[1];
    return line ? fileFault("typoAt", { line }) : fileFault("typo");
  }
}

const quoted = (text: string): string => (text.length > QUOTED ? `${text.slice(0, QUOTED)}…` : text);

/** The cause for each kind of issue that a schema finds; and for the module's own checks, by the field that they guard. */
const CAUSES: Partial<Record<string, string>> = {
  max_value: "tooHigh",
  min_value: "tooLow",
  max_length: "tooLong",
  integer: "notWhole",
  number: "notNumber",
  boolean: "notBoolean",
  string: "notText",
  picklist: "notListed",
  "check picture": "notPicture",
  "regex color": "notColor",
  "check first": "overCap",
  "check table": "unsound",
};

function causeOf({ type, expected, input, path }: v.BaseIssue<unknown>): string {
  if (expected === "never") return "strayField";
  if (input === undefined) return "missingField";
  return CAUSES[type] ?? CAUSES[`${type} ${String(path?.at(-1)?.key)}`] ?? "wrongValue";
}

/** A file's data as a schema reads it, or the first field that is wrong. */
export function checkFile<T extends object>(schema: v.GenericSchema<unknown, T>, data: object): T | FileFault {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  if (!field) return fileFault("unreadable");
  const value = quoted(issue.input === undefined ? "" : JSON.stringify(issue.input));
  const limit = typeof issue.requirement === "number" ? String(issue.requirement) : (issue.expected ?? "");
  return fileFault(causeOf(issue), { field: quoted(field), value, limit: limit.replaceAll(" |", ",") });
}
