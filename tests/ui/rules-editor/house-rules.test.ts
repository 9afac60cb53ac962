import { expect, test } from "vitest";
import {
  AS_WRITTEN_HOUSE_RULES,
  fieldValuesOf,
  houseRulesOf,
  readRulesFile,
  rulesFile,
} from "../../../src/ui/rules-editor/house-rules";

const WRITTEN = fieldValuesOf(AS_WRITTEN_HOUSE_RULES);
const EDITS = {
  "names.shards": "chips",
  "tiers.minor.color": "#ffffff",
  "effects.extraTurn.on": false,
  "effects.reroll.tier": "major",
  "effects.cheatDeath.points": 1,
  "effects.bonusAfter.bonus": 3,
  "settings.draw": 4,
  lock: false,
};
const edited = houseRulesOf({ ...WRITTEN, ...EDITS }) as typeof AS_WRITTEN_HOUSE_RULES;

test("a form that nobody has touched is the rules as written", () => {
  expect(houseRulesOf(WRITTEN)).toEqual(AS_WRITTEN_HOUSE_RULES);
});

test("only what was edited is kept of the effects, and the form shows it again", () => {
  expect(edited.rules.effects).toEqual({
    extraTurn: { off: true },
    reroll: { tier: "major" },
    cheatDeath: { points: 1 },
    bonusAfter: { bonus: 3 },
  });
  expect(fieldValuesOf(edited)).toEqual({ ...WRITTEN, ...EDITS });
});

test.each([
  ["heroPoints.first", 4],
  ["tiers.major.picture", "javascript:alert(1)"],
  ["settings.draw", -1],
])("%s is named when it is %s", (name, value) => {
  expect(houseRulesOf({ ...WRITTEN, [name]: value })).toEqual({ wrong: [name] });
});

const file = (changes: object = {}) => JSON.stringify({ ...rulesFile(edited), ...changes });

test("a shared file gives the same rules, and one written by hand needs only what differs", () => {
  expect(readRulesFile(`\uFEFF${file()}\r\n`)).toEqual(edited);
  const byHand = readRulesFile(file({ rules: { lock: false }, settings: undefined }));
  expect(byHand).toEqual({ ...AS_WRITTEN_HOUSE_RULES, rules: { ...AS_WRITTEN_HOUSE_RULES.rules, lock: false } });
});

test.each([
  ["", "invalid:rulesFile"],
  ["[]", "invalid:rulesFile"],
  [file().slice(0, -5), "Invalid JSON"],
  [file({ rulesFormat: 2 }), "invalid:newer"],
  [file({ rules: { effects: { wish: { off: true } } } }), "invalid:effect"],
  [file({ rules: { tiers: { minor: { color: "red; x" } } } }), "rules.tiers.minor.color"],
  [file({ rules: { tiers: { fifth: {} } } }), "rules.tiers.fifth"],
])("a wrong file is refused, and says why (%#)", (text, why) => expect(readRulesFile(text)).toContain(why));
