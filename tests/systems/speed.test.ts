import { expect, it } from "vitest";
import { loadAdapter } from "../../src/systems";

it.each([
  ["pf2e", { movement: { speeds: { land: { value: 25 } } } }, "ft", 25],
  ["pf2e", { attributes: { speed: { total: 30 } } }, "feet", 30],
  ["sf2e", { movement: { speeds: { land: { value: 25 } } } }, "m", 7.5],
  ["pf1", { attributes: { speed: { land: { base: 30, total: 20 } } } }, "Meters", 6],
  ["dnd5e", { attributes: { movement: { walk: 30, units: "ft" } } }, "ft.", 30],
  ["dnd5e", { attributes: { movement: { speeds: { walk: 9 }, units: "m" } } }, "ft", 30],
  ["dnd5e", { attributes: { movement: { walk: 30, units: "ft" } } }, "mi", undefined],
  ["dnd5e", { attributes: { movement: { walk: 0, fly: 40, units: "ft" } } }, "ft", undefined],
  ["pf2e", {}, "ft", undefined],
])("in %s, a creature with %j has in a scene of %s the speed %s", async (id, system, units, speed) => {
  expect((await loadAdapter(id)).speed?.({ system } as never, units)).toBe(speed);
});
