import { expect, test } from "vitest";
import { hasDefenses as inPf1 } from "../../src/systems/pf1/damage";
import { hasDefenses as inPf2e } from "../../src/systems/pf2e/damage-rolls";

test.each([
  [{ immunities: [], weaknesses: [], resistances: [], hardness: { value: 0 } }, false],
  [{ weaknesses: [{ type: "fire", value: 5 }] }, true],
  [{ hardness: { value: 5 } }, true],
])("in pf2e, whether %j is a defense", (attributes, has) => {
  expect(inPf2e({ system: { attributes } }, {})).toBe(has);
});

test.each([
  [{ dr: { value: [], custom: "" }, di: { standard: new Set() }, hardness: 0 }, false],
  [{ eres: { value: [{ amount: 10, types: ["fire", ""] }], custom: "" } }, true],
  [{ di: { standard: new Set(["fire"]) } }, true],
])("in pf1, whether %j is a defense", (traits, has) => {
  expect(inPf1({ system: { traits } })).toBe(has);
});
