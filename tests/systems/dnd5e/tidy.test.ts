import { afterEach, expect, test, vi } from "vitest";
import { dnd5e } from "../../../src/systems/dnd5e";

afterEach(() => vi.unstubAllGlobals());

test("the panel is put on both of Tidy 5e's layouts", () => {
  const api = { models: { HtmlContent: Object }, registerCharacterContent: vi.fn() };
  vi.stubGlobal("Hooks", { on: (hook, listener) => hook === "tidy5e-sheet.ready" && listener(api) });
  dnd5e.install({});
  expect(api.registerCharacterContent.mock.calls.map(([, { layout }]) => layout)).toEqual(["quadrone", "classic"]);
});
