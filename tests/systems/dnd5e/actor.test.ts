import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { Change, Write } from "../../../src/rules/model/writes";
import type { Hit } from "../../../src/rules/model/records";
import type { MessageData } from "../../../src/systems/adapter";
import { dnd5e } from "../../../src/systems/dnd5e";
import { noteDamage } from "../../../src/systems/dnd5e/damage";
import { readHitsFrom } from "../../../src/systems/common/hits";
import { d20, deathSave, rollCard, typedCards, typedDeathSave } from "./fixtures";
import { character, edit, reroll, shift, stubGame } from "./helpers";

const landed = (...hits: Partial<Hit>[]): void =>
  readHitsFrom({
    hits: () => hits.map((hit, i) => ({ id: `hit${i}`, hp: 5, amount: 9, lethal: 29, state: {}, ...hit }) as Hit),
  });

beforeEach(() => {
  stubGame();
  landed();
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

describe("vitals", () => {
  it("reads hit points, level and Constitution, and the damage that kills outright", () => {
    expect(dnd5e.vitals(character({ hp: 10, temp: 3 }))).toMatchObject({
      ...{ hp: { value: 10, temp: 3, buffer: 0 }, max: 24, floor: true, lethal: 37 },
      ...{ level: 3, conScore: 14, conMod: 2 },
    });
  });

  it.each([
    [{ hp: 1 }, "up"],
    [{ hp: 0, failure: 2 }, "dying"],
    [{ hp: 0, statuses: ["stable"] }, "stable"],
    [{ hp: 0, success: 3 }, "stable"],
    [{ hp: 0, failure: 3 }, "dead"],
    [{ hp: 9, statuses: ["dead"] }, "dead"],
  ])("takes %j for %s", (body, life) => {
    expect(dnd5e.vitals(character(body)).life).toBe(life);
  });

  it.each([
    [[], "up"],
    [["hp"], "dying"],
  ])("takes a form at 0 hit points that kept %j of the character for %s", (keep, life) => {
    const flags = { dnd5e: { isPolymorphed: true, transformOptions: { keep } } };
    expect(dnd5e.vitals(character({ hp: 0 }, { flags })).life).toBe(life);
  });

  const halved = { amount: 30, reductions: [{ share: 0.5 }] };
  it.each([
    ["a hit one short of massive", [{ amount: 28 }], {}, "dying"],
    ["massive damage", [{ amount: 29 }], {}, "dead"],
    ["massive damage and a further hit", [{ amount: 29 }, { hp: 0, lethal: 24 }], {}, "dead"],
    ["massive damage that was halved", [halved], {}, "dying"],
    ["massive damage, a return to life and a new fall", [{ amount: 29 }, {}], {}, "dying"],
    ["massive damage and then a death save", [{ amount: 29 }], { survived: "hit0" }, "dying"],
    ["a third success", [{}], { stabilised: "hit0" }, "stable"],
    ["a third success and then a hit", [{}, { hp: 0 }], { stabilised: "hit0" }, "dying"],
    ["a third success and a hit that now misses", [{}, { hp: 0, struck: "use" }], { stabilised: "hit0" }, "stable"],
  ])("after %s", (_, hits, fall, life) => {
    landed(...(hits as Partial<Hit>[]));
    expect(dnd5e.vitals(character({ hp: 0 }, { flags: { "fate-shards": { fall } } })).life).toBe(life);
  });

  it("does not take a Stable status that was left on from an earlier fall for being stable", () => {
    landed({ state: { stable: 1 } });
    expect(dnd5e.vitals(character({ hp: 0, statuses: ["stable"] })).life).toBe("dying");
  });

  it("goes by version 6's number of failures that kill", () => {
    const attributes = { hp: { value: 0, max: 9 }, death: { failure: 3, threshold: { success: 3, failure: 4 } } };
    expect(dnd5e.vitals(character({}, { system: { attributes } })).life).toBe("dying");
  });

  it("finds no hit points on a group", () => {
    expect(dnd5e.vitals(character({}, { type: "group", system: {} }))).toMatchObject({ hp: null, life: "up" });
  });

  it("H9: cheating death clears the counters, and lays prone before knocking out", async () => {
    vi.stubGlobal("CONFIG", { statusEffects: ["dead", "stable", "unconscious", "prone"].map((id) => ({ id })) });
    const update = vi.fn();
    const toggleStatusEffect = vi.fn<(id: string, options: { active: boolean }) => void>();
    const actor = character({ hp: 0, failure: 3, statuses: ["dead"] }, { update, toggleStatusEffect });
    await dnd5e.setState(actor, dnd5e.vitals(actor).states.stable);
    expect(update.mock.calls).toEqual([
      [
        {
          "system.attributes.death.success": 0,
          "system.attributes.death.failure": 0,
          "flags.fate-shards.fall.survived": "none",
          "flags.fate-shards.fall.stabilised": "none",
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
  function follow(save: MessageData, body: Parameters<typeof character>[0], change: Change): Write[] | undefined {
    const message = { speakerActor: character({ hp: 0, ...body }) } as ChatMessage.Implementation;
    return dnd5e.follow?.(message, edit(save), edit(save, change), () => 1);
  }
  const life = (from: object, to: object): object => ({ type: "life", doc: "Actor.hero", from, to });
  const hp = (value: number): object => ({ type: "hp", doc: "Actor.hero", by: { value, temp: 0, buffer: 0 } });

  it("turns a failure into a success, and keeps a failure marked since", () => {
    expect(follow(deathSave(6), { failure: 2 }, reroll(14))).toEqual([
      life({ success: 0, failure: 2 }, { success: 1, failure: 1 }),
    ]);
  });

  it("counts a natural 1 twice, unless it is shifted", () => {
    expect(follow(deathSave(6), { failure: 1 }, reroll(1))).toEqual([life({ failure: 1 }, { failure: 2 })]);
    expect(follow(deathSave(1), { failure: 2 }, shift(1))).toMatchObject([{ to: { success: 1, failure: 0 } }]);
  });

  it("revives on a natural 20, even from a third failure", () => {
    expect(follow(deathSave(6, 1, 2), { success: 1, failure: 3, statuses: ["dead"] }, reroll(20))).toEqual([
      hp(1),
      life({ success: 1, failure: 3, dead: 1 }, { success: 0, failure: 0, dead: 0 }),
    ]);
  });

  it("brings back the counters that a natural 20 or a third success had cleared", () => {
    const back = life({ success: 0, failure: 0 }, { success: 2, failure: 2 });
    expect(follow(deathSave(20, 2, 1), { hp: 1 }, reroll(5))).toEqual([hp(-1), back]);
    expect(follow(deathSave(12, 2, 1), {}, reroll(5))).toEqual([back]);
  });

  it("makes stable on a new third success", () => {
    expect(follow(deathSave(6, 2, 0), { success: 2, failure: 1 }, reroll(15))).toMatchObject([
      { to: { success: 0, failure: 0, stabilised: 1 } },
    ]);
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

  it("leaves alone someone who has been healed since", () => {
    expect(follow(deathSave(6), { hp: 8 }, reroll(20))).toEqual([]);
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
