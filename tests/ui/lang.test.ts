import { expect, test } from "vitest";
import english from "../../lang/en.json";
import * as commands from "../../src/rules/commands";
import { EFFECT_IDS } from "../../src/rules/model/effect-ids";
import { Entry } from "../../src/rules/model/entry";

const groupsIn = (value) => (typeof value === "string" ? [] : [value, ...Object.values(value).flatMap(groupsIn)]);
const placeholders = (text) =>
  [...text.matchAll(/\{(\w+)\}/g)]
    .map(([, name]) => name)
    .filter((name) => name !== "n")
    .sort();

test("a singular takes the same values as its plural, and may spell out its number", () => {
  const counted = groupsIn(english).filter((group) => "one" in group && "other" in group);
  expect(counted).not.toEqual([]);
  for (const { one, other } of counted) expect(placeholders(one), one).toEqual(placeholders(other));
});

const keysOf = (value, path = ""): string[] =>
  typeof value === "string"
    ? [path]
    : Object.entries(value).flatMap(([key, inner]) => keysOf(inner, path ? `${path}.${key}` : key));

/** Every key, and every group of plural forms as one key. */
const keys = [
  ...new Set(
    keysOf(english["fate-shards"]).map((key) => key.replace(/\.(one|other)$/, (form) => (isPlural(key) ? "" : form))),
  ),
];

function isPlural(key: string) {
  const group = key
    .split(".")
    .slice(0, -1)
    .reduce((inner, name) => inner[name], english["fate-shards"]);
  return "one" in group && "other" in group;
}

const code = Object.values<string>(
  import.meta.glob(["../../src/**/*.ts", "../../templates/**/*.hbs"], {
    query: "?raw",
    import: "default",
    eager: true,
  }),
).join("\n");

const found = (pattern: RegExp) => [...code.matchAll(pattern)].map(([, key]) => key!);

test("every key that the code names in full has a string", () => {
  const named = [
    ...found(/\b(?:t|plural)\(\s*"([\w.-]+)"\s*[,)]/g),
    ...found(/\b(?:t|plural)\([^()"`]*\? "([\w.-]+)" :/g),
    ...found(/\b(?:t|plural)\([^()`]*\? "[\w.-]+" : "([\w.-]+)"\s*[,)]/g),
    ...found(/localize ["']fate-shards\.([\w.-]+)["']/g),
  ];
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((key) => !keys.includes(key))).toEqual([]);
});

test("every string is named by the code, in full or by a pattern such as `effect.${id}.name`", () => {
  const quoted = new Set(found(/["'`](?:fate-shards\.|\$\{MODULE_ID\}\.)?([\w.-]+)(?=["'`])/g));
  const patterns = [
    ...found(/`(?:\$\{MODULE_ID\}\.)?(\w+\.(?:[\w.]|\$\{[^`]*?\})+)`/g),
    ...found(/concat "fate-shards\.([\w.]+)"/g).map((start) => `${start}\${}`),
  ].map((pattern) => new RegExp(`^${pattern.replaceAll(".", "\\.").replace(/\$\{.*?\}/g, ".+")}$`));
  expect(keys.filter((key) => !quoted.has(key) && !patterns.some((pattern) => pattern.test(key)))).toEqual([]);
});

test("every effect has a name and a hint, every entry a title, and every undo its own", () => {
  const { effect, entry } = english["fate-shards"];
  expect(EFFECT_IDS.filter((id) => !effect[id]?.name || !effect[id].hint)).toEqual([]);
  // These take their titles from their modes.
  const types = Entry.options.map(({ entries }) => entries.type.literal);
  expect(types.filter((type) => !entry[type])).toEqual(["settleDamage", "judge", "milestone"]);
  const undoable = Object.values(commands)
    .filter(({ undo }) => undo && undo.reach !== "never")
    .map(({ type }) => type);
  // The undo of a use is named after its effect.
  expect(undoable.filter((type) => !entry.undone[type])).toEqual(["use"]);
});
