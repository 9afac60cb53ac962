/**
 * A table can give both currencies and the four tiers names of its own. The language file lists, under `words`, how its
 * strings spell each of them, and those words are swapped in every string before any user's text is filled in.
 */
import { TIERS } from "../../rules/model/shards";
import type { RuleSet } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";
import { isObject } from "../../util/patch";
import { at, stringAt } from "../../util/unknown";

type Strings = foundry.helpers.Localization.Translations;

/** These speak of the module itself, of the rules as written, or of a game system's own hero points. */
const NEVER_RENAMED = ["title", "words", "editor", "ownPoints", "unknownVersion"];

/** Foundry reads braces as placeholders, and some strings as HTML, so a name gets look-alikes of those signs. */
const LOOK_ALIKES: Record<string, string> = { "<": "‹", ">": "›", "{": "(", "}": ")" };

const literal = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A name as it can stand in a sentence. A sign that turns the direction of writing would turn our words round too. */
const tamed = (name: string): string =>
  name
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[<>{}]/g, (sign) => LOOK_ALIKES[sign] ?? "")
    .trim();

/** One of the language file's lists of words. */
const listed = (strings: Strings, path: string): string[] =>
  (stringAt(strings, path) ?? "")
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);

/** Each word of the language file that this table has another name for, with that name. */
function swapsFor({ names, tiers }: RuleSet, strings: Strings): [word: string, name: string][] {
  const renamed: [path: string, name: string][] = [
    ["words.shards", names.shards],
    ["words.shard", names.shard || names.shards],
    ["words.heroPoints", names.heroPoints],
    ["words.heroPoint", names.heroPoint || names.heroPoints],
    ...TIERS.map((tier): [string, string] => [`tier.${tier}`, tiers[tier].name]),
  ];
  return renamed
    .filter(([, name]) => tamed(name))
    .flatMap(([path, name]) => listed(strings, path).map((word): [string, string] => [word, tamed(name)]));
}

const isCapitalised = (word: string): boolean => word[0] !== word[0]?.toLowerCase();
const capitalised = (word: string): string => word.replace(/^./u, (first) => first.toUpperCase());

/** The spellings that English speaks with a vowel first: an epic and an honour, but a unique. */
const OPENS_WITH_VOWEL = /^(?!uni|eu|one\b)[aeiou]|^h(onou?r|our|eir)/i;

/** The module's strings in this table's words. */
export function inTableWords(strings: Strings, rules: RuleSet): Strings {
  const swaps = swapsFor(rules, strings);
  if (!swaps.length) return strings;
  const articles = listed(strings, "words.articles");
  // Placeholders and the phrases under `words.kept` are matched too, only so that the words inside them are passed over.
  const words = [...swaps.map(([word]) => word), ...listed(strings, "words.kept")].sort((a, b) => b.length - a.length);
  const anyOf = (list: string[]): string => list.map(literal).join("|") || "(?!)";
  const pattern = new RegExp(`\\{\\w+\\}|(?<!\\p{L})(?:(${anyOf(articles)}) )?(${anyOf(words)})(?!\\p{L})`, "giu");
  const swap = (whole: string, article?: string, found = ""): string => {
    const [word, name] = swaps.find(([one]) => one.toLowerCase() === found.toLowerCase()) ?? [];
    if (!word || !name) return whole;
    const named = isCapitalised(found) && !isCapitalised(word) ? capitalised(name) : name;
    if (!article) return named;
    const fitting = articles[Number(OPENS_WITH_VOWEL.test(name))] ?? article;
    return `${isCapitalised(article) ? capitalised(fitting) : fitting} ${named}`;
  };
  const rename = (value: Strings[string]): Strings[string] =>
    typeof value === "string"
      ? value.replace(pattern, swap)
      : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, rename(inner)]));
  return Object.fromEntries(
    Object.entries(strings).map(([key, value]) => [key, NEVER_RENAMED.includes(key) ? value : rename(value)]),
  );
}

let asWritten: Strings | undefined;

/** The module's strings as they were loaded: this user's language, over the English that Foundry falls back on. */
function stringsAsWritten(): Strings {
  const layers = ["_fallback", "translations"].map((layer) => at(game.i18n, `${layer}.${MODULE_ID}`)).filter(isObject);
  return (asWritten ??= layers.reduce(
    (all, layer) => foundry.utils.mergeObject(all, structuredClone(layer)),
    {},
  ) as Strings);
}

/** One of the module's strings, as it reads where nothing is renamed. */
export const writtenAs = (key: string): string => String(at(stringsAsWritten(), key));

/** The table's own names, as one string that differs whenever they do. It is empty where nothing is renamed. */
export const namesKey = ({ names, tiers }: RuleSet): string =>
  [...Object.values(names), ...TIERS.map((tier) => tiers[tier].name)].join("|").replace(/\|+$/, "");

/** Has every string that is looked up from now on use this table's words. */
export function useTableWords(rules: RuleSet): void {
  game.i18n.translations[MODULE_ID] = inTableWords(stringsAsWritten(), rules);
}
