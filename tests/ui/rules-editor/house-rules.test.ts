import { expect, test } from "vitest";
import english from "../../../lang/en.json";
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
  ["", "empty"],
  ["[]", "notRules"],
  [file().slice(0, -5), "cutShort"],
  [`{\n"module": "fate-shards",\n"rulesFormat": 1,\n"rules": {},\n}`, /typo(At\?line=5|\?)$/],
  [file().replace('"lock":false', `"lock":${"[".repeat(200_000)}${"]".repeat(200_000)}`), "tooDeep"],
  [`\`\`\`json\n${file()}\n\`\`\``, "textAround"],
  [Buffer.from(file({ rules: { names: { shards: "Éclats" } } }), "latin1").toString(), "encoding"],
  [file({ rulesFormat: "1" }), "notNumber?field=rulesFormat"],
  [file({ rules: { effects: { step: { tier: "Major" } } } }), "notListed?field=rules.effects.step.tier"],
  [file({ rulesFormat: 2 }), "newer"],
  [file({ rulesFormat: undefined, table: {} }), "wholeTable"],
  [file({ setings: { draw: 4 } }), "strayField?field=setings"],
  [file({ rules: undefined }), "missingField?field=rules"],
  [file({ settings: { draw: 1e9 } }), "tooHigh?field=settings.draw&value=1000000000&limit=100"],
  [file({ settings: { draw: "4" } }), "notNumber?field=settings.draw"],
  [file({ rules: { effects: { wish: { off: true } } } }), "strayField?field=rules.effects.wish"],
  [file({ rules: { tiers: { minor: { color: "red; x" } } } }), "notColor?field=rules.tiers.minor.color"],
  [file({ rules: { tiers: { minor: { picture: " JavaScript:alert(1)//a.png" } } } }), "notPicture"],
  [file({ rules: { tiers: { fifth: {} } } }), "strayField?field=rules.tiers.fifth"],
  [file({ rules: { heroPoints: { first: 4 } } }), "overCap"],
])("a wrong file is refused, and says why (%#)", (text, why) => {
  const fault = readRulesFile(text) as string;
  expect(fault).toMatch(why);
  expect(english["fate-shards"].invalid.file).toHaveProperty(/^invalid:file\.(\w+)/.exec(fault)[1]);
});
