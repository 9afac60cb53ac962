/**
 * A table can give both currencies and the four tiers names of its own. The language file lists, under `words`, how its
 * strings spell each of them, and those words are swapped in every string before any user's text is filled in.
 */
import { TIERS } from "../../rules/model/shards";
import type { RuleSet } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";
import { isObject } from "../../util/patch";
import { at } from "../../util/unknown";

type Strings = foundry.helpers.Localization.Translations;

/** These speak of the module itself, of the rules as written, or of a game system's own hero points. */
const NEVER_RENAMED = ["title", "words", "editor", "ownPoints", "unknownVersion"];

/** Foundry reads braces as placeholders, and some strings as HTML, so a name gets look-alikes of those signs. */
const LOOK_ALIKES: Record<string, string> = { "<": "‹", ">": "›", "{": "(", "}": ")" };

const literal = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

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
    .filter(([, name]) => name)
    .flatMap(([path, name]) =>
      String(at(strings, path))
        .split(",")
        .map((word): [string, string] => [word.trim(), name]),
    )
    .filter(([word]) => word)
    .sort(([a], [b]) => b.length - a.length);
}

/** The module's strings in this table's words. */
export function inTableWords(strings: Strings, rules: RuleSet): Strings {
  const swaps = swapsFor(rules, strings);
  if (!swaps.length) return strings;
  // A placeholder is matched too, only so that the words inside it are passed over.
  const pattern = new RegExp(
    `\\{\\w+\\}|(?<!\\p{L})(?:${swaps.map(([word]) => literal(word)).join("|")})(?!\\p{L})`,
    "giu",
  );
  const swap = (found: string): string => {
    const [word, name] = swaps.find(([one]) => one.toLowerCase() === found.toLowerCase()) ?? [];
    if (!word || !name) return found;
    const safe = name.replace(/[<>{}]/g, (sign) => LOOK_ALIKES[sign] ?? "");
    const opensSentence = found[0] !== found[0]?.toLowerCase() && word[0] === word[0]?.toLowerCase();
    return opensSentence ? safe.replace(/^./u, (first) => first.toUpperCase()) : safe;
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

/** Has every string that is looked up from now on use this table's words. */
export function useTableWords(rules: RuleSet): void {
  game.i18n.translations[MODULE_ID] = inTableWords(stringsAsWritten(), rules);
}
