import { art, type PackDocument, packDocument, toId } from "./document.ts";
import type { PackText } from "./text.ts";

const API = 'game.modules.get("fate-shards").api';

const call = (method: string): string => `await ${API}.${method}();\n`;

const warn = (warning: string): string => `return ui.notifications.warn(${JSON.stringify(warning)});`;

/** Script macros for the hotbar. */
export function macros({ macros: names, warnings }: PackText): PackDocument[] {
  // Foundry hands every macro `token`, the selected one, and `character`, the user's own. The API shows its refusals.
  const withHero = (...lines: string[]): string =>
    [
      `const api = ${API};`,
      "const hero = token?.actor ?? character;",
      `if (!hero) ${warn(warnings.noCharacter)}`,
      ...lines,
      "",
    ].join("\n");
  const forNextRoll = (effect: string): string => withHero(`await api.use(hero, "${effect}");`);
  const onLastRoll = (effect: string): string =>
    withHero(
      "const roll = api.latestRoll(hero);",
      `if (!roll) ${warn(warnings.noRoll)}`,
      `await api.use(hero, "${effect}", roll);`,
    );
  const macro = (stem: keyof typeof names, icon: string, command: string): PackDocument =>
    packDocument("macros", [toId(stem)], {
      name: names[stem],
      type: "script",
      scope: "global",
      img: art(icon),
      command,
    });
  return [
    macro("macroOpenPouch", "pouch", call("openPouch")),
    macro("macroStart", "miraculous", call("askToStartSession")),
    macro("macroEnd", "hero-spent", call("endSession")),
    macro("macroOpenHand", "major", call("openHand")),
    macro("macroReroll", "minor", onLastRoll("reroll")),
    macro("macroBonusAfter", "hero", onLastRoll("bonusAfter")),
    macro("macroRollTwice", "moderate", forNextRoll("rollTwice")),
    macro("macroBonusBefore", "hero", forNextRoll("bonusBefore")),
  ];
}
