/** A language that shares no letter with English and is 40% longer, to find text that is untranslated or cut off. */
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addTranslations } from "../scripts/translations.ts";

/** Greek lends its code and its letters. */
export const MADE_UP = "el";
const LETTERS = "αβψδεφγηιξκλμνοπϙρστθωςχυζ";
const LONGER = 1.4;

function madeUpWord(word: string) {
  const letters = [...word].map((letter) => {
    const greek = LETTERS[letter.toLowerCase().charCodeAt(0) - 97]!;
    return letter === letter.toLowerCase() ? greek : greek.toUpperCase();
  });
  // The space after a word has its share of the growth too.
  return letters.join("").padEnd(Math.round((word.length + 1) * LONGER) - 1, "ω");
}

/** Translates text, and leaves its `{placeholders}` alone. */
export const madeUp = (text: string) =>
  text.replace(/\{\w+\}|[a-z]+/gi, (part) => (part[0] === "{" ? part : madeUpWord(part)));

const translated = (path: string) =>
  JSON.stringify(
    JSON.parse(readFileSync(path, "utf8"), (_, value) => (typeof value === "string" ? madeUp(value) : value)),
  );

/** Copies a built module into `dir`, and adds the language the way a translator would: with three new files. */
export async function withMadeUpLanguage(built: string, dir: string) {
  const [module, packTexts] = [join(dir, "module"), join(dir, "packs-lang")];
  cpSync(built, module, { recursive: true });
  cpSync("module.json", join(module, "module.json"));
  mkdirSync(packTexts);
  writeFileSync(join(module, "lang", `${MADE_UP}.json`), translated(join(built, "lang/en.json")));
  writeFileSync(join(packTexts, `${MADE_UP}.json`), translated("packs/lang/en.json"));
  writeFileSync(join(packTexts, `${MADE_UP}.md`), madeUp(readFileSync("docs/rules.md", "utf8")));
  await addTranslations(module, packTexts);
  return module;
}
