import { expect, test, vi } from "vitest";
import { changeRoll, dieRoll, naturalOf, parseRoll, twiceOf } from "../../../src/systems/d20/roll-data";
import { likelyFaces, throwDie } from "../../../src/systems/d20/die-modifiers";
import { generic } from "../../../src/systems/generic";
import { brackets, call, die, number, operator, plain, plainCards, pool, roll } from "../generic/fixtures";
import { gameFor } from "../pf2e/fixtures";

vi.stubGlobal("game", gameFor("generic"));

const dataOf = (name) => parseRoll(plainCards[name].rolls[0]);
const d20 = (face) => roll("1d20", face, die(20, [face]));
const flat = (value) => roll(String(value), value, number(value));
const plusFive = (face) => roll("1d20 + 5", face + 5, die(20, [face]), operator("+"), number(5));
const reroll = (face, keep = "new") => ({ type: "die", face, keep, reroll: true });

test("B1: bonus dice, modifiers and bonuses already bought stay", () => {
  const bought = changeRoll(dataOf("blessed"), { type: "bonus", amount: 2, effect: "bonusAfter" }, "Hero Point");
  expect(changeRoll(bought, reroll(4))).toMatchObject({ formula: "1d20 + 1d4 + 5 + 2[Hero Point]", total: 14 });
});

test("the natural of an advantage roll is the die that counts, and one new die replaces it", () => {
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
  ["subtracted", roll("30 - 1d20", 25, number(30), operator("-"), die(20, [5]))],
  ["counted for its failures", roll("1d20cf<4", 0, die(20, [5], ["cf<4"]))],
  ["summed in a pool", roll("{1d20,1d20}", 12, pool([], [0, 1], d20(5), d20(7)))],
  ["in a function of the system's own", roll("luck(1d20)", 3, call("luck", 3, d20(5)))],
])("a d20 that is %s is neither a check nor damage", (_name, data) => {
  expect(generic.read(plain(data))).toEqual({ d20s: [], damage: [] });
});

test.each([undefined, "", "{", "{}", '{"terms":[null],"formula":"1","total":1}'])("%j is no roll", (stored) => {
  expect(parseRoll(stored)).toBeUndefined();
});

test("one die is a roll that reads back", () => {
  expect(parseRoll(dieRoll(6, 4))).toMatchObject({ formula: "1d6", total: 4, terms: [die(6, [4])] });
  expect(naturalOf(dieRoll(20, 17))).toBe(17);
});

test.each(
  [
    [roll("(1d20 + 5)", 9, brackets(plusFive(4))), 17, 22],
    [roll("1 + (1d20 + 5) * 2", 19, number(1), operator("+"), brackets(plusFive(4)), operator("*"), number(2)), 17, 45],
    [roll("1d20 * 2", 8, die(20, [4]), operator("*"), number(2)), 17, 34],
    [
      roll("floor(1d20 / 3)", 1, call("floor", 1, roll("1d20 / 3", 4 / 3, die(20, [4]), operator("/"), number(3)))),
      9,
      3,
    ],
    [roll("max(1d20,10)", 10, call("max", 10, d20(4), flat(10))), 17, 17],
    [roll("max(1d20,10)", 10, call("max", 10, d20(4), flat(10))), 2, 10],
    [roll("{1d20 + 5,12}kh", 12, pool(["kh"], [1], plusFive(4), flat(12))), 17, 22],
    [roll("{1d20 + 5,12}", 21, pool([], [0, 1], plusFive(4), flat(12))), 17, 34],
    [roll("{1d20,1d20}kh", 4, pool(["kh"], [1], d20(3), d20(4))), 2, 2],
    [roll("min(1d20,1d20)", 4, call("min", 4, d20(4), d20(9))), 17, 17],
    [roll("1d20cs>10", 0, { ...die(20, [4], ["cs>10"]), results: [{ result: 4, active: true, count: 0 }] }), 17, 1],
  ].map(([data, face, total]) => [data.formula, face, total, data]),
)("%s shows a 4, and rerolled into %i totals %i", (_formula, face, total, data) => {
  expect(naturalOf(data)).toBe(4);
  expect(generic.read(plain(data))).toMatchObject({ d20s: [{ data }], damage: [] });
  const changed = changeRoll(data, reroll(face));
  expect([naturalOf(changed), changed.total]).toEqual([face, total]);
  expect(changeRoll(changed, reroll(4)).total).toBe(data.total);
});

test("a second die inside brackets shows in every copy of the formula", () => {
  const twice = changeRoll(dataOf("bracketed"), { type: "die", face: 15, keep: "high" });
  expect(twice).toMatchObject({
    formula: "(2d20kh + 5)",
    total: 20,
    terms: [{ term: "2d20kh + 5", roll: { formula: "2d20kh + 5", total: 20 } }],
  });
});

test("a pool of two d20s is rolling twice, and can be cancelled", () => {
  const data = roll("{1d20,1d20}kh + 5", 19, pool(["kh"], [1], d20(3), d20(14)), operator("+"), number(5));
  const cancelled = changeRoll(data, { type: "first" });
  expect([twiceOf(data), twiceOf(cancelled), naturalOf(cancelled)]).toEqual([1, 0, 3]);
  expect(cancelled).toMatchObject({ formula: "{1d20}kh + 5", total: 8 });
});

test.each([
  [[], [1], { face: 1 }],
  [["r1=1"], [1, 1], { face: 1, rerolled: [1] }],
  [["r<3", "min5"], [2, 9], { face: 9, rerolled: [2] }],
  [["rr<=2"], [2, 1, 9], { face: 9, rerolled: [2, 1] }],
  [["x"], [20, 20, 3], { face: 20, exploded: [20, 3] }],
  [["xo>18"], [19, 20], { face: 19, exploded: [20] }],
])("a new die with the modifiers %j throws %j", (modifiers, faces, thrown) => {
  const left = [...faces];
  expect([throwDie(modifiers, () => left.shift()), left]).toEqual([thrown, []]);
});

test("a die that exploded is one die, and a reroll replaces all of it", () => {
  const start = roll("1d20x", 4, die(20, [4], ["x"]));
  const exploded = changeRoll(start, { ...reroll(20), exploded: [6] });
  expect([naturalOf(exploded), exploded.total]).toEqual([20, 26]);
  expect(changeRoll(exploded, reroll(7)).total).toBe(7);
});

test("rerolling ones makes a 1 rare", () => {
  const chance = (face, ...modifiers) => {
    const faces = likelyFaces(modifiers);
    return faces.filter((other) => other === face).length / faces.length;
  };
  expect([chance(1), chance(1, "r1=1"), chance(2, "r1=1")]).toEqual([1 / 20, 1 / 400, 21 / 400]);
  expect([chance(1, "rr1"), chance(2, "rr1")]).toEqual([0, 1 / 19]);
});
