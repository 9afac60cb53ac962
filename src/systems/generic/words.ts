/**
 * A plain roll says what it is only in its flavor, in the table's own language. So the words to look for are settings.
 * They are hints: a roll that has none of them can still be rerolled, or halved.
 */
import { MODULE_ID } from "../../util/module-id";

const MEANINGS = ["attack", "save", "skill", "flat", "damage", "harmless"] as const;
type Meaning = (typeof MEANINGS)[number];

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It adds these keys to the League's list.
  interface SettingConfig extends Record<`fate-shards.${Meaning}Words`, string> {}
}

/** A system with an adapter of its own has no such settings, and its plain rolls go by the default words. */
let registered = false;

const defaultWords = (meaning: Meaning): string => game.i18n.localize(`${MODULE_ID}.rollWords.${meaning}.default`);

function wordsFor(meaning: Meaning): string[] {
  const list = registered ? game.settings.get(MODULE_ID, `${meaning}Words`) : defaultWords(meaning);
  return list.split(/[,，、]/).flatMap((word) => word.trim().toLowerCase() || []);
}

/** Which of these meanings a flavor has. The first word decides: "Save against an attack" is a save. */
export function meaningOf<M extends Meaning>(flavor: string, meanings: readonly M[]): M | undefined {
  const text = flavor.replace(/<[^>]*>/g, " ").toLowerCase();
  if (!text) return undefined;
  const found = meanings.flatMap((meaning) => wordsFor(meaning).map((word) => ({ meaning, at: text.indexOf(word) })));
  return found.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.meaning;
}

export function registerWords(): void {
  for (const meaning of MEANINGS) {
    game.settings.register(MODULE_ID, `${meaning}Words`, {
      name: `${MODULE_ID}.rollWords.${meaning}.name`,
      hint: `${MODULE_ID}.rollWords.hint`,
      scope: "world",
      config: true,
      type: String,
      default: defaultWords(meaning),
    });
  }
  registered = true;
}
