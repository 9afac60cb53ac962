import { afterEach, expect, test, vi } from "vitest";
import { wrap } from "../../../src/systems/common/wrap";

function system(libWrapperActive) {
  const check = {
    bonus: 2,
    roll(face) {
      return face + this.bonus;
    },
  };
  vi.stubGlobal("game", { modules: new Map([["lib-wrapper", { active: libWrapperActive }]]), check });
  vi.stubGlobal("libWrapper", { register: vi.fn() });
  return check;
}
const double = (wrapped, face) => 2 * wrapped(face);

afterEach(() => void vi.unstubAllGlobals());

test("a method is wrapped in place, and keeps its `this`", () => {
  const check = system(false);
  wrap("game.check.roll", double);
  expect(check.roll(3)).toBe(10);
  expect(libWrapper.register).not.toHaveBeenCalled();
});

test("libWrapper does the wrapping where it is active", () => {
  const check = system(true);
  wrap("game.check.roll", double);
  expect(check.roll(3)).toBe(5);
  expect(libWrapper.register).toHaveBeenCalledWith("fate-shards", "game.check.roll", double, "WRAPPER");
});

test("a method that the system no longer has is left alone", () => {
  const check = system(true);
  wrap("game.check.reroll", double);
  expect(check).not.toHaveProperty("reroll");
  expect(libWrapper.register).not.toHaveBeenCalled();
});
