import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packText } from "../../packs/text";
import { PACKS } from "../../scripts/compile-packs";
import { addTranslations } from "../../scripts/translations";
import { scratchFolders, writeTree } from "./support";

const scratch = scratchFolders();
const moduleWith = (files: Record<string, string>) =>
  writeTree(scratch(), { "module.json": readFileSync("module.json", "utf8"), "lang/en.json": "{}", ...files });

test("new files are enough to add a language, and its packs", async () => {
  const dir = moduleWith({ "lang/pt-BR.json": "{}", "lang/de.json": "{}" });
  await addTranslations(dir, writeTree(scratch(), { "pt-BR.json": '\uFEFF{"labels": {"rules": "Regras"}}' }));
  const { languages, packs, packFolders } = JSON.parse(readFileSync(join(dir, "module.json"), "utf8"));
  expect(languages.slice(1)).toEqual([
    { lang: "de", name: "Deutsch", path: "lang/de.json" },
    { lang: "pt-BR", name: "português (Brasil)", path: "lang/pt-BR.json" },
  ]);
  expect(packs.slice(3)).toMatchObject([
    { name: "rules-pt-br", label: "Regras" },
    { name: "macros-pt-br" },
    { name: "injuries-pt-br", ownership: { PLAYER: "NONE" } },
  ]);
  expect(packFolders.flatMap((folder) => folder.packs)).toEqual(packs.map(({ name }) => name));
  for (const { path } of packs.slice(3)) expect(existsSync(join(dir, path, "CURRENT")), path).toBe(true);
});

test("what a translation leaves out stays in English, under the same ids", () => {
  const text = packText("de", writeTree(scratch(), { "de.json": '{"macros": {"macroEnd": "Sitzung beenden"}}' }));
  const english = PACKS.macros(packText());
  expect(PACKS.macros(text)).toEqual(english.with(2, { ...english[2]!, name: "Sitzung beenden" }));
  expect(PACKS.rules(text)).toEqual(PACKS.rules(packText()));
});

test.each([
  [{ "de.json": '{"macros": {"macroEnde": "x"}}' }, /de\.json[^]*macroEnde/],
  [{ "de.json": '{"injuries": {"Fire": {"name": "Feuer", "rows": []}}}' }, /injuries\.Fire\.rows/],
  [{ "de.json": "{" }, /de\.json[^]*Invalid JSON/],
  [{ "de.md": "## Der Beutel\n" }, /need 5 headings.*Der Beutel/],
  [{ "de_DE.json": "{}" }, /"de_DE" is none/],
])("a faulty translation stops the build, and says where: %j", async (files, why) => {
  await expect(addTranslations(moduleWith({}), writeTree(scratch(), files))).rejects.toThrow(why);
});
