import { art, type PackDocument, packDocument, toId } from "./document.ts";

const API = 'game.modules.get("fate-shards").api';

const call = (method: string): string => `await ${API}.${method}();\n`;

// Foundry hands every macro `token`, the selected one, and `character`, the user's own. The API shows its refusals.
const withHero = (lines: string): string => `const api = ${API};
const hero = token?.actor ?? character;
if (!hero) return ui.notifications.warn("Select a token first, or choose a character in your user configuration.");
${lines}
`;

const arm = (effect: string): string => withHero(`await api.use(hero, "${effect}");`);

const onLastRoll = (effect: string): string =>
  withHero(`const roll = api.latestRoll(hero);
if (!roll) return ui.notifications.warn("That character has no recent d20 roll.");
await api.use(hero, "${effect}", roll);`);

const MACROS = [
  { stem: "macroOpenPouch", name: "Open the Pouch", icon: "pouch", command: call("openPouch") },
  { stem: "macroStart", name: "Start Session", icon: "miraculous", command: call("startSession") },
  { stem: "macroEnd", name: "End Session", icon: "hero-spent", command: call("endSession") },
  { stem: "macroOpenHand", name: "Show My Hand", icon: "major", command: call("openHand") },
  { stem: "macroReroll", name: "Reroll My Last Roll", icon: "minor", command: onLastRoll("reroll") },
  { stem: "macroBonusAfter", name: "+2 to My Last Roll", icon: "hero", command: onLastRoll("bonusAfter") },
  { stem: "macroRollTwice", name: "Arm Roll Twice", icon: "moderate", command: arm("rollTwice") },
  { stem: "macroBonusBefore", name: "Arm +4", icon: "hero", command: arm("bonusBefore") },
];

/** Script macros for the hotbar. */
export const macros = (): PackDocument[] =>
  MACROS.map(({ stem, name, icon, command }) =>
    packDocument("macros", [toId(stem)], { name, type: "script", scope: "global", img: art(icon), command }),
  );
