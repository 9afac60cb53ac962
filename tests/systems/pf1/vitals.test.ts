import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { pf1 } from "../../../src/systems/pf1";
import { bodyAfter, hit } from "../life";
import { at } from "../../../src/util/unknown";

const actor = (hp: object, statuses: string[] = [], con: number | null = 14) =>
  ({
    type: "character",
    statuses: new Set(statuses),
    system: {
      attributes: { hp: { value: 20, max: 20, temp: 0, nonlethal: 0, ...hp }, hd: { total: 3 } },
      abilities: { con: { total: con, mod: 2 } },
      details: { level: { value: 3 }, mythicTier: 2 },
    },
  }) as never;

beforeEach(() => void vi.stubGlobal("game", { system: { id: "pf1" }, messages: new Map() }));
afterEach(() => {
  vi.unstubAllGlobals();
});

const lethal = (amount: number, more = {}) => hit(amount, { drains: ["temp", "value"], ...more });

test.each([
  ["more damage ends being stable, though the status stays on", [lethal(4), lethal(3)], "dying"],
  [
    "so it does where only the last of two such hits is taken back",
    [lethal(4), lethal(3, { reverted: true })],
    "dying",
  ],
  ["with all of that damage taken back, she is stable again", [lethal(4, { struck: "use" })], "stable"],
])("%s", (_, hits, life) => {
  expect(bodyAfter(pf1, actor({ value: -1 }, ["stable"]), ...hits).life).toBe(life);
});

test("vitals count room for nonlethal damage as a pool", () => {
  expect(pf1.vitals(actor({ value: 9, temp: 4, nonlethal: 5 }))).toMatchObject({
    hp: { value: 9, temp: 4, buffer: 15 },
    floor: false,
    level: 3,
    conScore: 14,
    mythicTier: 2,
  });
});

test.each([
  [0, [], 14, "up"],
  [5, ["dying"], 14, "up"],
  [-1, [], 14, "dying"],
  [-13, ["stable"], 14, "stable"],
  [-14, ["stable"], 14, "dead"],
  [5, ["dead"], 14, "dead"],
  [0, [], null, "dead"],
  [-1, ["stable"], null, "stable"],
])("at %i HP with %j and Constitution %s, a creature is %s", (value, statuses, con, life) =>
  expect(bodyAfter(pf1, actor({ value }, statuses, con)).life).toBe(life),
);

test.each([
  [{ offset: -25 }, { value: -5, temp: 3, buffer: 20 }],
  [{ value: 7 }, { value: 7, temp: 3, buffer: 20 }],
  [
    { temp: null, nonlethal: 6 },
    { value: 20, temp: 0, buffer: 14 },
  ],
  [undefined, undefined],
])("an update of %j leaves %j", (hp, left) =>
  expect(pf1.hpAfter(actor({ temp: 3 }), { system: { attributes: { hp } } })).toEqual(left),
);

test("hit points are written as an offset from the maximum", () => {
  expect(pf1.hpPatch(actor({}), { value: -1, temp: 2, buffer: 17 })).toEqual({
    "system.attributes.hp.offset": -21,
    "system.attributes.hp.temp": 2,
    "system.attributes.hp.nonlethal": 3,
  });
});

test("under Wounds and Vigor, hit points are left to the table and conditions tell who is dying", () => {
  vi.stubGlobal("game", {
    system: { id: "pf1" },
    settings: { get: () => ({ variants: { pc: { useWoundsAndVigor: true } } }) },
  });
  expect([pf1.vitals(actor({})).hp, bodyAfter(pf1, actor({}, ["dying"])).life]).toEqual([null, "dying"]);
  expect(pf1.hpAfter(actor({}), { system: { attributes: { hp: { offset: -1 } } } })).toBeUndefined();
});

test("Constitution damage kills, and nonlethal damage beyond the hit points knocks out", () => {
  const withered = actor({});
  Object.assign(at(withered, "system.abilities.con") as object, { damage: 14 });
  const lives = [withered, actor({ value: 5, nonlethal: 5 }), actor({ value: 5, nonlethal: 6 })];
  expect(lives.map((one) => bodyAfter(pf1, one).life)).toEqual(["dead", "up", "stable"]);
});

/** An effect that stands for the first of these conditions, and carries the rest with it. */
const effect = (...statuses: string[]) => ({
  ...{ id: statuses[0], name: statuses[0], active: true, duration: {}, statuses: new Set(statuses) },
  ...{ delete: vi.fn(), toObject: () => ({}) },
});

test("a state ends only its own conditions, and only the system's own are begun", async () => {
  const effects = [effect("sleep", "helpless", "unconscious"), effect("unconscious", "helpless"), effect("dead")];
  const setConditions = vi.fn();
  await pf1.setState({ effects, setConditions } as never, { dead: 0, unconscious: 0, stable: 1, defeated: 1 });
  expect(effects.map((one) => one.delete.mock.calls.length)).toEqual([0, 1, 1]);
  expect(setConditions.mock.calls).toEqual([[{ stable: true }]]);
});

test.each([
  [5, ["sleep", "unconscious", "prone"]],
  [-2, ["sleep"]],
])("H15: at %i HP, the conditions to save against are %j", (value, ids) => {
  vi.stubGlobal("pf1", { registry: { conditions: { has: (id: string) => id !== "homebrew" } } });
  const list = [effect("sleep", "helpless", "unconscious"), effect("unconscious", "helpless"), effect("prone")];
  list.push(effect("disabled", "staggered"), effect("homebrew"));
  const effects = Object.assign(list, { get: (id: string) => list.find((one) => one.id === id) });
  expect(pf1.conditions(Object.assign(actor({ value }), { effects })).map(({ id }) => id)).toEqual(ids);
});
