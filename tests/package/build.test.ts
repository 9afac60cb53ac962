import { existsSync, readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import * as v from "valibot";
import { beforeAll, expect, test } from "vitest";
import manifest from "../../module.json";
import pkg from "../../package.json";
import { PACKS } from "../../scripts/compile-packs";
import { buildInto, node, readTree, scratchFolders, writeTree } from "./support";

const scratch = scratchFolders();
const dist = scratch();
let files: Record<string, string>;
beforeAll(() => void (files = readTree(buildInto(dist))));

const words = v.pipe(v.string(), v.nonEmpty());
const slug = v.pipe(v.string(), v.regex(/^[a-z0-9]+(-[a-z0-9]+)*$/));
const level = v.picklist(["NONE", "LIMITED", "OBSERVER", "OWNER"]);

// Strict, because Foundry drops a misspelt field without a word.
const Manifest = v.strictObject({
  id: slug,
  title: words,
  description: words,
  version: v.pipe(v.string(), v.regex(/^\d+\.\d+\.\d+$/)),
  authors: v.array(v.strictObject({ name: words })),
  license: words,
  // `verified` is a claim to have run in that version of Foundry.
  compatibility: v.strictObject({ minimum: v.literal("13") }),
  esmodules: v.array(words),
  styles: v.array(words),
  languages: v.array(v.strictObject({ lang: words, name: words, path: words })),
  socket: v.literal(true),
  packs: v.array(
    v.strictObject({
      name: slug,
      label: words,
      path: words,
      type: v.picklist(["JournalEntry", "Macro", "RollTable"]),
      ownership: v.strictObject({ PLAYER: level, ASSISTANT: level }),
    }),
  ),
  packFolders: v.array(v.strictObject({ name: words, sorting: v.picklist(["a", "m"]), packs: v.array(slug) })),
});

test("the built manifest is well formed, and agrees with package.json", () => {
  const built = v.parse(Manifest, JSON.parse(files["module.json"]!));
  expect([built.id, built.version]).toEqual([pkg.name, pkg.version]);
});

test("the manifest lists every pack, and keeps the injuries from players", () => {
  expect(manifest.packs.map(({ name }) => name)).toEqual(Object.keys(PACKS));
  expect(manifest.packFolders.flatMap(({ packs }) => packs)).toEqual(Object.keys(PACKS));
  expect(manifest.packs.filter(({ ownership }) => ownership.PLAYER === "NONE")).toMatchObject([{ name: "injuries" }]);
});

test("every file that the manifest names is built", () => {
  const named = [
    manifest.license,
    ...manifest.esmodules,
    ...manifest.styles,
    ...manifest.languages.map(({ path }) => path),
    ...manifest.packs.map(({ path }) => `${path}/CURRENT`),
  ];
  expect(named.filter((path) => !(path in files))).toEqual([]);
});

/** The sources in a built script, and in every script that it imports before it runs. */
function sourcesAtStart(script: string): string[] {
  const imports = [...files[script]!.matchAll(/(?:from|import)"(\.[^"]+)"/g)];
  const { sources = [] } = JSON.parse(files[`${script}.map`] ?? "{}");
  return [...sources, ...imports.flatMap(([, path]) => sourcesAtStart(posix.join(posix.dirname(script), path!)))];
}

test("a GM's windows are not among what every user loads, and the source maps name the project's files", () => {
  const sources = sourcesAtStart("module.js");
  expect(sources).toEqual(expect.arrayContaining(["src/main.ts", "src/rules/use/offer.ts"]));
  for (const onDemand of [
    "src/rules/decide.ts",
    "src/ui/pouch/pouch-window.ts",
    "src/ui/self-check/self-check-window.ts",
  ]) {
    expect([existsSync(onDemand), sources.includes(onDemand)]).toEqual([true, false]);
  }
});

test("another project can use the API's types, with nothing else installed", () => {
  const cwd = writeTree(scratch(), {
    "node_modules/fate-shards/package.json": JSON.stringify(pkg),
    "node_modules/fate-shards/dist/api.d.ts": readFileSync(join(dist, "api.d.ts"), "utf8"),
    "macro.mts": `import type { Api, Result } from "fate-shards";
      declare const api: Api;
      export const result: Result = await api.use({ uuid: "Actor.a" }, "reroll");
      // @ts-expect-error There is no such effect.
      await api.use({ uuid: "Actor.a" }, "wish");`,
  });
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2023", "macro.mts"];
  const { status, stdout } = node([resolve("node_modules/typescript/bin/tsc"), ...flags], { cwd });
  expect([status, stdout]).toEqual([0, ""]);
});
