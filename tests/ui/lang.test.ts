import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import { EFFECTS } from "../../src/rules/effects";
import { ARMED_KINDS, EFFECT_IDS } from "../../src/rules/fields";
import { ENTRY_TYPES } from "../../src/rules/records";
import { TIERS } from "../../src/rules/shards";

const read = (path: string) => readFileSync(path, "utf8");
const filesIn = (dir: string, ending: string) =>
  readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${dir}/${name.replaceAll("\\", "/")}`);
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found);

const flatten = (value: unknown, path: string[] = []): [string, string][] =>
  typeof value === "string"
    ? [[path.join("."), value]]
    : Object.entries(value as object).flatMap(([key, inner]) => flatten(inner, [...path, key]));
const STRINGS = new Map(flatten(JSON.parse(read("lang/en.json"))["fate-shards"]));

const descend = (node: ts.Node): ts.Node[] => [node, ...node.getChildren().flatMap(descend)];
const SOURCE = new Map(filesIn("src", ".ts").map((path) => [path, read(path)]));
const NODES = [...SOURCE].flatMap(([path, text]) =>
  descend(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)),
);
const CODE = [...SOURCE.values()].join("\n");

/** The members of these unions of string literals. */
const union = (...names: string[]) =>
  NODES.filter(ts.isTypeAliasDeclaration)
    .filter(({ name }) => names.includes(name.text))
    .flatMap(({ type }) => (ts.isUnionTypeNode(type) ? [...type.types] : [type]))
    .flatMap((type) => (ts.isLiteralTypeNode(type) && ts.isStringLiteral(type.literal) ? type.literal.text : []));

/** The keys of the object literals in a constant. */
const keysOf = (file: string, name: string) =>
  NODES.filter(ts.isVariableDeclaration)
    .filter((node) => node.name.getText() === name && node.getSourceFile().fileName === `src/${file}.ts`)
    .flatMap(({ initializer }) => (initializer as ts.ObjectLiteralExpression).properties.flatMap((p) => p.name ?? []))
    .map((key) => key.getText());

const MODES = ["interrupt", "follow"];
const SETTINGS = ["RULES", "SHOWN"].flatMap((name) => keysOf("foundry/settings", name));

/** What stands for the `*` in each key that the code puts together. */
const FAMILIES: Record<string, readonly (string | number)[]> = {
  "bonus.*": ["hero", "surge"],
  "card.*": MODES,
  "caveat.*": union("Caveat"),
  "did.*": [
    ...EFFECT_IDS.filter((id) => ["self", "damage"].includes(EFFECTS[id].on) && id !== "extraAction"),
    ...[...MODES, "action", "reaction", "reduced", "wakes", "bonus", "up", "down", "better", "worse"],
  ],
  "effect.*.hint": EFFECT_IDS,
  "effect.*.name": EFFECT_IDS,
  "entry.*": [
    ...ENTRY_TYPES.filter((type) => type !== "judge" && type !== "milestone"),
    ...["useFor", "undoDeal", "success", "failure", "healed", "gain", "cap", "mythic", "back"],
  ],
  "invalid.*": matches(CODE, /"invalid:(\w+)"/g),
  "kind.*": ["any", ...ARMED_KINDS],
  "lock.*": union("Lock"),
  "menu.*": ["name", "label", "hint"],
  "outcome.*": [0, 1, 2, 3],
  "party.*": ["heroPoints", "mythicTier", "mythicBurned", "dead", "dying"],
  "price.*": [...EFFECT_IDS.flatMap((id) => (EFFECTS[id].tier ? [] : EFFECTS[id].currency)), "burnMythic"],
  "problem.record.*": ["table", ...matches(CODE, /readFlag\(\w+, "(\w+)"/g)],
  "reason.*": union("Refusal", "Failure", "Denial", "Why"),
  "selfCheck.*": ["title", "hint"],
  "selfCheck.check.*": ["character", ...keysOf("foundry/self-check", "CHECKS")],
  "settings.*": keysOf("systems/generic/paths", "DEFAULTS"),
  "settings.*.hint": SETTINGS,
  "settings.*.name": SETTINGS,
  "tab.*": keysOf("ui/pouch-window", "views"),
  "tier.*": TIERS,
};

/** Hooks, which start with the module's id too, and the helpers that pass on any key. */
const NOT_KEYS = ["init", "preUse", "*", "*.other"];

/** The keys that an expression can come to, with `*` for each part that is worked out. */
function patternsOf(node: ts.Node): string[] {
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(patternsOf);
  if (ts.isStringLiteral(node)) return [node.text];
  return ts.isTemplateExpression(node)
    ? [[node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("*")]
    : [];
}

const firstArguments = (...names: string[]) =>
  NODES.filter(ts.isCallExpression)
    .filter(({ expression }) => names.includes(expression.getText()))
    .flatMap(({ arguments: [first] }) => patternsOf(first));

const PLAIN = [
  ...firstArguments("t", "menuEntry"),
  ...NODES.filter((node) => ts.isTemplateExpression(node) && node.getText().startsWith("`${MODULE_ID}."))
    .flatMap(patternsOf)
    .map((pattern) => pattern.slice("*.".length)),
  ...filesIn("templates", ".hbs").flatMap((path) => matches(read(path), /localize ["']fate-shards\.([\w.]+)/g)),
]
  .filter((pattern) => !NOT_KEYS.includes(pattern))
  .map((pattern) => (pattern === "selfCheck" ? "selfCheck.*" : pattern));
const COUNTED = firstArguments("plural");

const expand = (pattern: string) => FAMILIES[pattern]?.map((part) => pattern.replace("*", String(part))) ?? [pattern];
const USED = new Set([
  ...PLAIN.flatMap(expand),
  ...COUNTED.flatMap(expand).flatMap((key) => [`${key}.one`, `${key}.other`]),
]);

test("every key that is put together has its family listed here, and every family is in use", () => {
  const patterns = new Set([...PLAIN, ...COUNTED].filter((pattern) => pattern.includes("*")));
  expect([...patterns].sort()).toEqual(Object.keys(FAMILIES).sort());
});

test("no key is missing", () => {
  expect([...USED].filter((key) => !STRINGS.has(key))).toEqual([]);
});

test("no key is unused", () => {
  expect([...STRINGS.keys()].filter((key) => !USED.has(key))).toEqual([]);
});

test("a singular takes the same values as its plural", () => {
  const values = (key: string) => matches(STRINGS.get(key) ?? "", /\{(\w+)\}/g).sort();
  for (const key of COUNTED.flatMap(expand)) expect(values(`${key}.one`), key).toEqual(values(`${key}.other`));
});
