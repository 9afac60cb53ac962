import { expect, test } from "vitest";
import { changeRoll, dieRoll, naturalOf, parseRoll, twiceOf } from "../../../src/systems/d20/roll-data";
import { generic } from "../../../src/systems/generic";
import { die, number, operator, plain, plainCards, roll } from "../generic/fixtures";

const dataOf = (name) => parseRoll(plainCards[name].rolls[0]);
const reroll = (face, keep = "new") => ({ type: "die", face, keep, reroll: true });

test("B1 case 15: bonus dice, modifiers and bonuses already bought stay", () => {
  const bought = changeRoll(dataOf("blessed"), { type: "bonus", amount: 2, effect: "bonusAfter" }, "Hero Point");
  expect(changeRoll(bought, reroll(4))).toMatchObject({ formula: "1d20 + 1d4 + 5 + 2[Hero Point]", total: 14 });
});

test("case 16: the natural of an advantage roll is the die that counts, and one new die replaces it", () => {
  expect([naturalOf(dataOf("advantage")), twiceOf(dataOf("advantage"))]).toEqual([14, 1]);
  const { terms, total } = changeRoll(dataOf("advantage"), reroll(3));
  expect([total, terms[0].results.filter(({ active }) => active)]).toEqual([3, [{ result: 3, active: true }]]);
});

test.each([
  [17, "high", 22],
  [2, "high", 16],
  [17, "low", 16],
  [2, "low", 7],
])("S26 a new %i, keeping the %s die, totals %i", (face, keep, total) => {
  expect(changeRoll(dataOf("bare"), reroll(face, keep)).total).toBe(total);
});

test("a minimum on the die holds for the new one", () => {
  const data = changeRoll(roll("1d20min10", 12, die(20, [12], ["min10"])), reroll(3));
  expect([naturalOf(data), data.total]).toEqual([3, 10]);
});

test.each([
  ["summed", roll("2d20", 12, die(20, [5, 7]))],
  ["one of two", roll("1d20 + 1d20", 12, die(20, [5]), operator("+"), die(20, [7]))],
  ["scaled", roll("1d20 * 2", 10, die(20, [5]), operator("*"), number(2))],
  ["subtracted", roll("30 - 1d20", 25, number(30), operator("-"), die(20, [5]))],
  ["counted", roll("1d20cs>4", 1, die(20, [5], ["cs>4"]))],
])("a d20 that is %s is neither a check nor damage", (_name, data) => {
  expect(generic.read(plain(data))).toEqual({ d20s: [], damage: [] });
});

test("other dice are damage, unless they heal or come from a table", () => {
  const data = dataOf("damage");
  expect(generic.read(plain(data)).damage).toMatchObject([{ total: 7 }]);
  expect(generic.read(plain(data, "Healing potion")).damage).toEqual([]);
  expect(generic.read(plain(data, "", { core: { RollTable: "table" } })).damage).toEqual([]);
});

test.each([undefined, "", "{", "{}", '{"terms":[null],"formula":"1","total":1}'])("%j is no roll", (stored) => {
  expect(parseRoll(stored)).toBeUndefined();
});

test("one die is a roll that reads back", () => {
  expect(parseRoll(dieRoll(6, 4))).toMatchObject({ formula: "1d6", total: 4, terms: [die(6, [4])] });
  expect(naturalOf(dieRoll(20, 17))).toBe(17);
});
