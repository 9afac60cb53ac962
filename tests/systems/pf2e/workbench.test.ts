import { afterEach, expect, test, vi } from "vitest";
import { muteDyingOptions } from "../../../src/systems/pf2e/workbench/dying";

afterEach(() => void vi.unstubAllGlobals());

test("libWrapper is told that Workbench's calls may be dropped, since it would otherwise remove the wrappers", () => {
  const classWith = (method) => ({ documentClass: { prototype: { [method]: vi.fn() } } });
  vi.stubGlobal("CONFIG", { Actor: classWith("increaseCondition"), Combatant: classWith("toggleDefeated") });
  vi.stubGlobal("game", { modules: new Map([["lib-wrapper", { active: true }]]) });
  vi.stubGlobal("Hooks", { on: vi.fn() });
  vi.stubGlobal("libWrapper", { register: vi.fn() });
  muteDyingOptions();
  expect(libWrapper.register.mock.calls.map((call) => call.at(-1))).toEqual(["MIXED", "MIXED"]);
});
