import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ArmedEffects, Pending } from "../../../src/systems/adapter";
import { pf1 } from "../../../src/systems/pf1";
import { action, swing, TARGET } from "./fixtures";

const hero = { uuid: "Actor.hero" };
const listeners = new Map<string, (...args: unknown[]) => void>();
const fire = (hook: string, ...args: unknown[]) => listeners.get(hook)!(...args);
const release = vi.fn();
const rested = vi.fn();
const takeArmed = vi.fn<(pending: Pending) => ArmedEffects | undefined>();
const arm = (twice: ArmedEffects["twice"], bonus: number) =>
  takeArmed.mockReturnValueOnce({ ids: ["armed"], twice, bonus, label: "Fate", release });

beforeEach(() => void vi.stubGlobal("game", { system: { id: "pf1" }, messages: new Map() }));
beforeEach(() => {
  vi.useFakeTimers();
  vi.resetAllMocks();
  vi.stubGlobal("Hooks", { on: listeners.set.bind(listeners) });
  vi.stubGlobal("ChatMessage", { getSpeakerActor: () => hero });
  pf1.install!({ takeArmed, rested, lastHit: vi.fn(), panel: vi.fn() });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function rollCheck(formula: string, more: object = {}, options: object = {}) {
  const roll = {
    isStatic: false,
    options: {},
    terms: [{ formula }],
    addBonus: vi.fn(),
    resetFormula: vi.fn(),
    ...more,
  };
  fire("pf1PreD20Roll", roll, { speaker: {}, subject: { save: "will" }, ...options });
  return roll;
}

test("B3: a check takes what is armed, and is marked with it", () => {
  arm(1, 4);
  const roll = rollCheck("1d20[Check]", { _evaluated: true });
  expect(takeArmed).toHaveBeenCalledWith({ roller: hero.uuid, kind: "save", twice: 0, against: [] });
  expect(roll).toMatchObject({
    terms: [{ number: 2, modifiers: ["kh"] }],
    options: { fateShards: { ids: ["armed"] } },
  });
  expect(roll.addBonus).toHaveBeenCalledWith("4[Fate]");
  vi.runAllTimers();
  expect(release).not.toHaveBeenCalled();
});

test("B3: rolling twice cancels against the dialog's own 2d20kl, and a vetoed roll gives its armed effect back", () => {
  arm(0, 0);
  expect(rollCheck("2d20kl").terms).toMatchObject([{ number: 1, modifiers: [] }]);
  expect(takeArmed.mock.lastCall?.[0].twice).toBe(-1);
  vi.runAllTimers();
  expect(release).toHaveBeenCalledOnce();
});

test("Take 10, another die, and a roll without a card take nothing", () => {
  rollCheck("1d20", { isStatic: true });
  rollCheck("3d6");
  rollCheck("1d20", {}, { chatMessage: false });
  expect(takeArmed).not.toHaveBeenCalled();
});

test.each([
  [{}, 0],
  [null, 1],
])("B3: one attack of an action is armed; with the card %j, %i effect is given back", (message, released) => {
  const use = { action: { actor: hero }, shared: { targets: [{ document: { uuid: TARGET } }] } };
  const data: { d20?: string } = {};
  const thrown = () => {
    const parts: string[] = [];
    fire("pf1PreAttackRoll", use.action, {}, data, {}, parts);
    const formula = [data.d20 ?? "1d20", ...parts].join("+");
    fire("pf1AttackRoll", use.action);
    return formula;
  };
  arm(1, 4);
  fire("pf1CreateActionUse", use);
  expect([thrown(), thrown()]).toEqual(["2d20kh+4[Fate]", "1d20"]);
  expect(takeArmed).toHaveBeenCalledWith({ roller: hero.uuid, kind: "attack", twice: 0, against: [TARGET] });
  fire("pf1PostActionUse", use, message);
  expect(release).toHaveBeenCalledTimes(released);
});

test("a hit is linked to its attack's damage, through the dialog too, and only once", () => {
  const _source = action([{ ...swing(1, 5), damage: [] }, swing(2, 6)]);
  const options = { value: 5 };
  fire("pf1ApplyDamageTargetOptions", { extraOptions: { message: { _source }, attackIndex: 1 } }, {}, options);
  fire("pf1ApplyDamage", hero, options);
  expect(pf1.incoming!(hero as never, {})).toMatchObject({ message: _source._id, index: 0, kind: "slashing" });
  expect(pf1.incoming!(hero as never, {})?.message).toBeUndefined();
});

test("damage that made no update is not blamed for a later one", () => {
  fire("pf1ApplyDamage", hero, { message: { _source: action([swing(1, 5)]) }, attackIndex: 0, value: 5 });
  vi.advanceTimersByTime(5000);
  expect(pf1.incoming!(hero as never, {})?.message).toBeUndefined();
});

test("M5: only a rest that restores daily uses is a night's rest", () => {
  fire("pf1ActorRest", {}, { restoreDailyUses: false });
  fire("pf1ActorRest", hero, { restoreDailyUses: true });
  expect(rested.mock.calls).toEqual([[hero]]);
});
