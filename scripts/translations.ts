import { readdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type source from "../module.json";
import { packText, readText } from "../packs/text.ts";
import { compilePacks } from "./compile-packs.ts";

/** The languages other than English that a folder has files for. */
const languagesIn = (dir: string): string[] =>
  [
    ...new Set(
      readdirSync(dir)
        .map((file) => parse(file))
        .filter(({ ext }) => [".json", ".md"].includes(ext))
        .map(({ name }) => name),
    ),
  ]
    .filter((lang) => lang !== "en")
    .sort();

/** A language's name in that language, as Foundry lists it. */
function nameOf(lang: string): string {
  try {
    return new Intl.DisplayNames([lang], { type: "language" }).of(lang) ?? lang;
  } catch (cause) {
    throw new Error(`A translation is named for its language, such as de or pt-BR, and "${lang}" is none.`, { cause });
  }
}

/**
 * Lists every file in a built module's `lang` folder in its manifest, and adds a set of packs, such as `rules-de`, for
 * each language in `packTexts`. So a translation needs new files and no edit.
 */
export async function addTranslations(moduleDir: string, packTexts = "packs/lang"): Promise<void> {
  const path = join(moduleDir, "module.json");
  const manifest = JSON.parse(readText(path)) as typeof source;
  const [strings, packs] = [languagesIn(join(moduleDir, "lang")), languagesIn(packTexts)];
  if (!strings.length && !packs.length) return;
  manifest.languages.push(...strings.map((lang) => ({ lang, name: nameOf(lang), path: `lang/${lang}.json` })));
  const english = [...manifest.packs];
  for (const lang of packs) {
    const text = packText(lang, packTexts);
    const suffix = `-${lang.toLowerCase()}`;
    await compilePacks(join(moduleDir, "packs"), text, suffix);
    const labels: Record<string, string> = text.labels;
    const translated = english.map((pack) => ({
      ...pack,
      name: pack.name + suffix,
      path: pack.path + suffix,
      label: labels[pack.name] ?? pack.label,
    }));
    manifest.packs.push(...translated);
    manifest.packFolders.push({
      name: `${text.journal} (${nameOf(lang)})`,
      sorting: "m",
      packs: translated.map(({ name }) => name),
    });
  }
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
}
