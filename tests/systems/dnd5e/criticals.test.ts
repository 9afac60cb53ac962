import { expect, it } from "vitest";
import { criticalFacts } from "../../../src/systems/dnd5e/criticals";

const sign = (operator = "+", options = {}) => ({ class: "OperatorTerm", operator, options });
const number = (number: number, options = {}) => ({ class: "NumericTerm", number, options });
const d6 = (faces: number[], options: object = { baseNumber: 2 }, modifiers: string[] = []) => ({
  class: "Die",
  number: faces.length,
  faces: 6,
  modifiers,
  options,
  results: faces.map((result) => ({ result, active: true })),
});

const otherTotal = (total: number, terms: object[], options: object) =>
  criticalFacts([{ class: "DamageRoll", formula: "", terms, total, options } as never]).otherTotal;

const MAXIMUM = { criticalFlatBonus: true };
const BONUS = { criticalBonusDamage: true };

it.each([
  ["doubled dice", 19, [d6([2, 5, 3, 6]), sign(), number(3)]],
  ["maximised dice", 22, [d6([2, 5]), sign(), number(3), sign("+", MAXIMUM), number(12, MAXIMUM)]],
  ["doubled modifiers", 22, [d6([2, 5, 3, 6]), sign(), number(6, { baseNumber: 3 })]],
  [
    "a weapon's extra damage",
    25,
    [d6([2, 5, 3, 6]), sign(), number(3), sign("+", BONUS), d6([4], BONUS), sign("+", BONUS), number(2, BONUS)],
  ],
])("2d6+3 that was critical by %s is 10 as a plain hit", (_rule, total, terms) => {
  expect(otherTotal(total, terms, { isCritical: true })).toEqual({ fixed: 10, dice: [] });
});

it("a doubled penalty is halved again", () => {
  const terms = [d6([2, 5, 3, 6]), sign("-"), number(2, { baseNumber: 1 })];
  expect(otherTotal(14, terms, { isCritical: true })).toEqual({ fixed: 6, dice: [] });
});

it.each([
  [{}, { fixed: 10, dice: [6, 6] }],
  [{ powerfulCritical: true }, { fixed: 22, dice: [] }],
  [{ multiplyNumeric: true }, { fixed: 13, dice: [6, 6] }],
  [
    { powerfulCritical: true, multiplyNumeric: true, bonusDice: 1 },
    { fixed: 25, dice: [6] },
  ],
  [{ bonusDamage: "1d8[fire] + 7" }, { fixed: 17, dice: [6, 6, 8] }],
  [{ multiplier: 3 }, { fixed: 10, dice: [6, 6, 6, 6] }],
  [{ bonusDamage: "@prof" }, null],
])("under the rules %j, a plain 2d6+3 of 10 is %j as a critical hit", (critical, expected) => {
  expect(otherTotal(10, [d6([2, 5]), sign(), number(3)], { critical })).toEqual(expected);
});

it("dice that are rerolled, raised or subtracted are left for the system to roll again", () => {
  expect(otherTotal(7, [d6([2, 5], {}, ["min3"])], {})).toBeNull();
  expect(otherTotal(4, [d6([2, 5]), sign("-"), d6([3])], {})).toBeNull();
});
