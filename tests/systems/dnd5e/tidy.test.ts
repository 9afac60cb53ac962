import { afterEach, expect, test, vi } from "vitest";
import { dnd5e } from "../../../src/systems/dnd5e";

afterEach(() => vi.unstubAllGlobals());

test("an adapter that loads after Tidy 5e is ready still puts the panel on its sheets", () => {
  const api = { models: { HtmlContent: Object }, registerCharacterContent: vi.fn() };
  vi.stubGlobal("Hooks", { on: vi.fn() });
  vi.stubGlobal("game", { modules: new Map([["tidy5e-sheet", { api }]]) });
  dnd5e.install({});
  expect(api.registerCharacterContent.mock.calls.map(([, { layout }]) => layout)).toEqual(["quadrone", "classic"]);
});
