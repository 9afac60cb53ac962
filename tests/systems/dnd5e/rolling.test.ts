import { afterEach, beforeEach, expect, it, vi } from "vitest";
import type { ArmedEffects, Services } from "../../../src/systems/adapter";
import { beforeDice } from "../../../src/systems/dnd5e/rolling";
import { FOE } from "./fixtures";

class FakeActor {
  uuid = "Actor.hero";
  system = { attributes: { death: { success: 1, failure: 2 } } };
}
class Term {
  constructor(readonly data: object) {}
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("Actor", FakeActor);
  vi.stubGlobal("foundry", { dice: { terms: { OperatorTerm: Term, NumericTerm: Term } } });
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

function configure(options: object | null, config: object = {}, message: object = {}) {
  const release = vi.fn();
  const takeArmed = vi.fn((): ArmedEffects => ({ ids: ["armed"], twice: 0, bonus: 4, label: "Hero point", release }));
  const roll = { options, terms: [] as Term[], configureModifiers: vi.fn(), _evaluated: false };
  const rolls = (options ? [roll] : []) as unknown as Parameters<typeof beforeDice>[1];
  beforeDice(
    { takeArmed } as unknown as Services,
    rolls,
    { subject: new FakeActor(), hookNames: ["SavingThrow"], ...config },
    message,
  );
  return { roll, takeArmed, release };
}

it("B3: puts armed effects into an attack, against its own disadvantage", () => {
  const { roll, takeArmed, release } = configure(
    { advantageMode: -1 },
    { subject: { actor: new FakeActor() }, hookNames: ["attack", "d20Test"] },
    { data: { flags: { dnd5e: { targets: [{ uuid: FOE }] } } } },
  );
  expect(takeArmed).toHaveBeenCalledWith({ roller: "Actor.hero", against: [FOE], kind: "attack", twice: -1 });
  expect(roll.options).toMatchObject({ advantageMode: 0, fateShards: { armed: ["armed"] } });
  expect(roll.terms.map((term) => term.data)).toEqual([
    { operator: "+" },
    { number: 4, options: { flavor: "Hero point" } },
  ]);
  expect(roll.configureModifiers).toHaveBeenCalledOnce();
  roll._evaluated = true;
  vi.runAllTimers();
  expect(release).not.toHaveBeenCalled();
});

it("B3: gives armed effects back when a later listener calls the roll off", () => {
  const { release } = configure({});
  vi.runAllTimers();
  expect(release).toHaveBeenCalledOnce();
});

it("takes nothing for a cancelled dialog, a roll that is not posted, or a roll by nobody", () => {
  expect(configure(null).takeArmed).not.toHaveBeenCalled();
  expect(configure({}, {}, { create: false }).takeArmed).not.toHaveBeenCalled();
  expect(configure({}, { subject: undefined }).takeArmed).not.toHaveBeenCalled();
});

it("takes armed effects for an attack that Midi-QOL or RSReforged adds to its own card", () => {
  const taken = (config: object, data = {}) =>
    configure({}, { hookNames: ["attack"], ...config }, { create: false, data }).takeArmed.mock.calls.length;
  expect([taken({ workflow: {} }), taken({}, { flags: { rsreforged: { quickRoll: true } } })]).toEqual([1, 1]);
  expect([taken({}), taken({ workflow: { useActiveDefence: true } })]).toEqual([0, 0]);
});

it("knows initiative by its hook", () => {
  const { takeArmed } = configure({}, { hookNames: ["initiativeDialog", "abilityCheck", "d20Test"] });
  expect(takeArmed).toHaveBeenCalledWith(expect.objectContaining({ kind: "initiative" }));
});

it("notes the counters before a death save", () => {
  const { roll } = configure({}, { hookNames: ["deathSave", "SavingThrow"] });
  expect(roll.options).toMatchObject({ fateShards: { success: 1, failure: 2, armed: ["armed"] } });
});
