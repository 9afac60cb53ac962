import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { Change } from "../../../src/rules/model/writes";
import type { MessageData } from "../../../src/systems/adapter";
import { dnd5e } from "../../../src/systems/dnd5e";
import { noteDamage } from "../../../src/systems/dnd5e/damage";
import { bodyAfter, healing, hit, marking, rescue, save } from "../life";
import { d20, deathSave, rollCard, typedCards, typedDeathSave } from "./fixtures";
import { character, edit, reroll, shift, stubGame } from "./helpers";

beforeEach(() => {
  stubGame();
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

describe("vitals", () => {
  it("reads hit points, level and Constitution", () => {
    expect(dnd5e.vitals(character({ hp: 10, temp: 3 }))).toMatchObject({
      ...{ hp: { value: 10, temp: 3, buffer: 0 }, max: 24, floor: true },
      ...{ level: 3, conScore: 14, conMod: 2 },
    });
  });

  it.each([
    [["class"], 3],
    [[], 2],
  ])("gives a form that kept %j the level %i", (keep, level) => {
    game.actors.set("original", { system: { details: { level: 2 } } });
    const flags = { dnd5e: { isPolymorphed: true, originalActor: "original", transformOptions: { keep } } };
    expect(dnd5e.vitals(character({}, { flags })).level).toBe(level);
  });

  it.each([
    [{ hp: 1 }, "up"],
    [{ hp: 0, failure: 2 }, "dying"],
    [{ hp: 0, statuses: ["stable"] }, "stable"],
    [{ hp: 0, success: 3 }, "stable"],
    [{ hp: 0, failure: 3 }, "dead"],
    [{ hp: 9, statuses: ["dead"] }, "dead"],
  ])("takes %j for %s", (body, life) => {
    expect(bodyAfter(dnd5e, character(body)).life).toBe(life);
  });

  it.each([
    [[], "up"],
    [["hp"], "dying"],
  ])("takes a form at 0 hit points that kept %j of the character for %s", (keep, life) => {
    const flags = { dnd5e: { isPolymorphed: true, transformOptions: { keep } } };
    expect(bodyAfter(dnd5e, character({ hp: 0 }, { flags })).life).toBe(life);
  });

  const stabilised = [hit(5), save(2), save(2), save(2)];
  it.each([
    ["a hit one short of massive", [hit(28)], "dying"],
    ["massive damage", [hit(29)], "dead"],
    ["massive damage and a further hit", [hit(29), hit(9)], "dead"],
    ["massive damage that was halved", [hit(30, { reductions: [{ share: 0.5 }] })], "dying"],
    ["massive damage, a return to life and a new fall", [hit(29), healing(5), hit(9)], "dying"],
    ["massive damage that the table did not count", [hit(29, { uncounted: true })], "dying"],
    ["three hits on the fallen", [hit(5), hit(1), hit(1), hit(1)], "dead"],
    ["a third success", stabilised, "stable"],
    ["a third success and then a hit", [...stabilised, hit(9)], "dying"],
    ["a third success and a hit that now misses", [...stabilised, hit(9, { struck: "use" })], "stable"],
    ["a third failure that the table takes back", [hit(5), save(0), save(1), marking({ failure: 2 })], "dying"],
  ])("with 5 of 24 hit points, after %s", (_, items, life) => {
    expect(bodyAfter(dnd5e, character({ hp: 5 }), ...items).life).toBe(life);
  });

  it("does not take a Stable status that was left on from an earlier fall for being stable", () => {
    expect(bodyAfter(dnd5e, character({ hp: 5, statuses: ["stable"] }), hit(9)).life).toBe("dying");
  });

  it("goes by version 6's number of failures that kill", () => {
    const attributes = { hp: { value: 0, max: 9 }, death: { failure: 3, threshold: { success: 3, failure: 4 } } };
    expect(bodyAfter(dnd5e, character({}, { system: { attributes } })).life).toBe("dying");
  });

  it("finds no hit points on a group", () => {
    const group = character({}, { type: "group", system: {} });
    expect([dnd5e.vitals(group).hp, bodyAfter(dnd5e, group).life]).toEqual([null, "up"]);
  });

  it("H9: cheating death clears the counters, and lays prone before knocking out", async () => {
    vi.stubGlobal("CONFIG", { statusEffects: ["dead", "stable", "unconscious", "prone"].map((id) => ({ id })) });
    const update = vi.fn();
    const toggleStatusEffect = vi.fn<(id: string, options: { active: boolean }) => void>();
    const actor = character({ hp: 0, failure: 3, statuses: ["dead"] }, { update, toggleStatusEffect });
    await dnd5e.setState(actor, bodyAfter(dnd5e, actor, rescue(0, false)).marks);
    expect(update.mock.calls).toEqual([
      [
        {
          "system.attributes.death.success": 0,
          "system.attributes.death.failure": 0,
        },
      ],
    ]);
    const toggled = toggleStatusEffect.mock.calls.map(([id, { active }]) => (active ? id : `not ${id}`));
    expect(toggled).toEqual(["prone", "not dead", "stable", "unconscious"]);
  });

  it("works out what an update leaves, a cleared field included", () => {
    const after = (hp: object): unknown => dnd5e.hpAfter(character({ temp: 5 }), { system: { attributes: { hp } } });
    expect(after({ value: 7 })).toEqual({ value: 7, temp: 5, buffer: 0 });
    expect(after({ temp: null })).toEqual({ value: 24, temp: 0, buffer: 0 });
    expect(after({ tempmax: 2 })).toBeUndefined();
  });

  it("H15: offers the rules' conditions, exhaustion by the level, and each ability's save", () => {
    const conditionTypes = { poisoned: {}, bleeding: { pseudo: true }, exhaustion: { name: "Exhaustion" } };
    vi.stubGlobal("CONFIG", { DND5E: { conditionTypes, abilities: { con: { label: "Constitution" } } } });
    const effects = ["poisoned", "bleeding", "exhaustion", "concentrating"].map((id) => ({
      ...{
        id,
        name: id,
        active: true,
        duration: {},
        statuses: new Set([id]),
        documentName: "ActiveEffect",
        toObject: () => ({ _id: id }),
      },
    }));
    const actor = character({ exhaustion: 2 }, { effects });
    expect(dnd5e.conditions(actor)).toMatchObject([
      { id: "poisoned", remove: [{ type: "child", remove: true }] },
      { label: "Exhaustion", remove: [{ type: "patch", to: { "system.attributes.exhaustion": 1 } }] },
    ]);
    expect(dnd5e.saves(actor).map((save) => save.label)).toEqual(["Constitution", "wis"]);
  });

  it("H15: takes neither an effect that has run out nor what comes with a fall for a condition", () => {
    vi.stubGlobal("CONFIG", {
      DND5E: { conditionTypes: { poisoned: {}, frightened: {}, unconscious: {}, prone: {} } },
    });
    const effects = ["poisoned", "frightened", "unconscious", "prone"].map((id) => ({
      ...{
        id,
        active: true,
        duration: { expired: id === "frightened" },
        statuses: new Set([id]),
        toObject: () => ({}),
      },
    }));
    const ids = (hp: number): string[] => dnd5e.conditions(character({ hp }, { effects })).map(({ id }) => id);
    expect([ids(5), ids(0)]).toEqual([["poisoned", "unconscious", "prone"], ["poisoned"]]);
  });
});

describe("incoming damage", () => {
  const actor = character();

  it.each(["origin", "originatingMessage"])("S33: reports the whole amount once, with the message in %s", (key) => {
    noteDamage(actor, 30, {}, { [key]: { id: "damage" } });
    expect(dnd5e.incoming?.(actor, {})).toMatchObject({ amount: 30, message: "damage", index: 0, ignore: false });
    expect(dnd5e.incoming?.(actor, {})).toBeUndefined();
  });

  it("B9: tells damage that the system worked out from a number that was typed on a token's bar", () => {
    const multiplierOf = (options: object) => {
      noteDamage(actor, 7, {}, options);
      return dnd5e.incoming?.(actor, {})?.multiplier;
    };
    expect([{}, { multiplier: 0.5 }, { ignore: true }].map(multiplierOf)).toEqual([1, 0.5, undefined]);
  });

  it("forgets damage that was called off", () => {
    vi.useFakeTimers();
    noteDamage(actor, 30, {}, {});
    vi.advanceTimersByTime(2000);
    expect(dnd5e.incoming?.(actor, {})).toBeUndefined();
  });

  it("takes neither a rest nor a change of maximum for a hit", () => {
    expect(dnd5e.incoming?.(actor, { isRest: true })?.ignore).toBe(true);
    noteDamage(actor, 0, {}, {});
    expect(dnd5e.incoming?.(actor, {})?.ignore).toBe(true);
  });
});

describe("B1: death saves", () => {
  /** A character who was down with these counters, after a death save with a change. */
  function after(card: MessageData, body: Parameters<typeof character>[0], change: Change, ...later: object[]) {
    const { reading, natural, degree } = edit(card, change);
    const { hp, marks, life } = bodyAfter(
      dnd5e,
      character({ hp: 0, ...body }),
      save(reading.deathSave(natural, degree)),
      ...later,
    );
    return [hp.value, marks.success, marks.failure, life];
  }

  it("turns a failure into a success, and keeps a failure marked since", () => {
    const markedSince = { ...marking({ failure: 2 }), was: { failure: 1 } };
    expect(after(deathSave(6), {}, reroll(14), markedSince)).toEqual([0, 1, 1, "dying"]);
  });

  it("counts a natural 1 twice, unless it is shifted", () => {
    expect(after(deathSave(6), {}, reroll(1))).toEqual([0, 0, 2, "dying"]);
    expect(after(deathSave(1), {}, shift(1))).toEqual([0, 1, 0, "dying"]);
  });

  it("revives on a natural 20, even from a third failure", () => {
    expect(after(deathSave(6, 1, 2), { success: 1, failure: 2 }, reroll(20))).toEqual([1, 0, 0, "up"]);
  });

  it("brings back the counters that a natural 20 or a third success had cleared", () => {
    for (const natural of [20, 12]) {
      expect(after(deathSave(natural, 2, 1), { success: 2, failure: 1 }, reroll(5))).toEqual([0, 2, 2, "dying"]);
    }
  });

  it("makes stable on a new third success", () => {
    expect(after(deathSave(6, 2, 0), { success: 2 }, reroll(15))).toEqual([0, 0, 0, "stable"]);
  });

  it("corrects the outcome and the hit point that version 6 states on the card", () => {
    const { typedDeath } = typedCards;
    const gain = { keyPath: "system.attributes.hp.value", delta: 1 };
    expect(dnd5e.rewrite(typedDeath, edit(typedDeath, reroll(20)))).toMatchObject({
      patch: { "system.outcome": "revive", "system.deltas.actor": [gain] },
      caveats: [],
    });
    const revived = typedDeathSave(20, 0, 0, { outcome: "revive", deltas: { actor: [gain] } });
    expect(dnd5e.rewrite(revived, edit(revived, reroll(4))).patch).toMatchObject({
      "system.outcome": null,
      "system.deltas.actor": [],
    });
  });

  it("keeps healing that came since", () => {
    expect(after(deathSave(6), {}, reroll(20), healing(8))).toEqual([9, 0, 0, "up"]);
  });

  it("says when the announcement is out of date, or the counters cannot follow", () => {
    const caveats = (save: MessageData): unknown => dnd5e.rewrite(save, edit(save, reroll(15))).caveats;
    expect(caveats(deathSave(6))).toEqual([]);
    expect(caveats(deathSave(6, 0, 2))).toEqual(["announced"]);
    expect(caveats(rollCard("death", [d20(2, { target: 10 })]))).toEqual(["outcome"]);
  });

  it("says that a new third success is one, since the cleared counters do not", () => {
    const caveats = (save: MessageData): unknown => dnd5e.rewrite(save, edit(save, reroll(15))).caveats;
    expect(caveats(deathSave(6, 2, 1))).toEqual(["stable"]);
    expect(caveats(deathSave(6, 2, 2))).toEqual(["announced", "stable"]);
    expect(caveats(deathSave(12, 2, 1))).toEqual([]);
  });
});
