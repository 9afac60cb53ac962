import { afterEach, expect, it, vi } from "vitest";
import { adapterFor, loadAdapter, registerAdapter } from "../../src/systems";
import { parseMessage } from "../../src/systems/changes";
import { generic } from "../../src/systems/generic";
import { plainCards } from "./generic/fixtures";
import { gameFor } from "./pf2e/fixtures";

const warnings = () => vi.spyOn(console, "warn").mockImplementation(() => {}).mock.calls;

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

it("keeps the public members of an adapter, and names each one that it ignores", () => {
  const warned = warnings();
  const isHero = () => true;
  registerAdapter("mine", { isHero, vitals: () => ({}), mounts: ".sidebar", speed: undefined } as never);
  expect(adapterFor("mine")).toMatchObject({ isHero, vitals: generic.vitals, mounts: generic.mounts });
  expect(warned.flat()).toEqual([
    expect.stringMatching(/"vitals" in the adapter for mine is no member/),
    expect.stringMatching(/"mounts" in the adapter for mine is not of the type/),
  ]);
});

it("refuses what is no adapter, and keeps the one that the system has", async () => {
  const before = await loadAdapter("pf1");
  expect(() => registerAdapter("pf1", null as never)).toThrow("the adapter for pf1 must be an object");
  expect(adapterFor("pf1")).toBe(before);
});

it("takes a roll as JSON or as an object, and reads a card as plain rolls if it is given neither", () => {
  vi.stubGlobal("game", gameFor("mine"));
  const warned = warnings();
  const [json] = plainCards.bare.rolls;
  const kindWith = (data) => {
    registerAdapter("mine", { read: () => ({ d20s: [{ kind: "skill", data }], damage: [] }) });
    return parseMessage(adapterFor("mine"), plainCards.bare).d20s.map(({ kind, data }) => [kind, data.total]);
  };
  expect([json, JSON.parse(json), "16"].map(kindWith)).toEqual([[["skill", 16]], [["skill", 16]], [["unknown", 16]]]);
  expect(String(warned)).toContain("no evaluated roll with one d20");
});
