import { beforeEach, describe, expect, it, vi } from "vitest";
import { NO_HP } from "../../../src/rules/model/hit-points";
import { pf2e } from "../../../src/systems/pf2e";
import { bodyAfter, healing, hit, marking, rescue, save } from "../life";
import { gameFor } from "./fixtures";

beforeEach(() => void vi.stubGlobal("game", gameFor()));

interface Body {
  type?: string;
  hp?: number;
  sp?: object;
  dying?: number;
  doomed?: number;
  wounded?: number;
  unconscious?: boolean;
  /** Unconscious because of an effect. */
  asleep?: boolean;
  dead?: boolean;
  traits?: string[];
}

function actor({ type = "character", hp = 20, sp, dying = 0, wounded = 0, ...body }: Body): Actor.Implementation {
  const unconscious = { type: "condition", slug: "unconscious" };
  return {
    type,
    statuses: new Set(body.dead ? ["dead"] : []),
    hasCondition: (slug: string) => !!dying || (slug === "unconscious" && !!(body.unconscious ?? body.asleep)),
    items: [
      ...(dying ? [{ ...unconscious, flags: { pf2e: { grantedBy: { id: "dying" } } } }] : []),
      ...(body.unconscious ? [unconscious] : []),
    ],
    system: {
      traits: { value: body.traits },
      attributes: {
        hp: { value: hp, max: 20, temp: 0, sp },
        dying: { value: dying, max: 4 - (body.doomed ?? 0) },
        wounded: { value: wounded },
      },
    },
  } as unknown as Actor.Implementation;
}

describe("vitals", () => {
  it.each<[Body, string]>([
    [{}, "up"],
    [{ unconscious: true }, "up"],
    [{ hp: 0 }, "dying"],
    [{ hp: 0, dying: 3 }, "dying"],
    [{ hp: 0, unconscious: true }, "stable"],
    [{ hp: 0, dying: 4 }, "dead"],
    [{ hp: 0, dying: 3, doomed: 1 }, "dead"],
    [{ hp: 0, dead: true }, "dead"],
    [{ hp: 0, wounded: 2 }, "dying"],
    [{ hp: 0, wounded: 3 }, "dead"],
    [{ hp: 0, wounded: 2, doomed: 1 }, "dead"],
    [{ hp: 0, wounded: 3, unconscious: true }, "stable"],
    [{ hp: 0, type: "npc" }, "dead"],
  ])("reads %j as %s", (body, life) => {
    expect(bodyAfter(pf2e, actor(body)).life).toBe(life);
  });

  it.each([
    ["a fall", [hit(20)], { dying: 1 }, "dying"],
    ["a fall to a critical hit", [{ type: "hit", landed: { amount: 20, critical: true } }], { dying: 2 }, "dying"],
    ["two hits more", [hit(20), hit(1), hit(1)], { dying: 3 }, "dying"],
    ["a failed recovery check after those", [hit(20), hit(1), hit(1), save(1)], { dying: 4 }, "dead"],
    ["a successful one", [hit(20), save(2)], { dying: 0, wounded: 1, unconscious: 1 }, "stable"],
    ["healing and a second fall", [hit(20), healing(3), hit(3)], { dying: 2, wounded: 1 }, "dying"],
    ["massive damage", [hit(40)], { dying: 1 }, "dead"],
    ["massive damage and healing", [hit(40), healing(4)], { dead: 0 }, "up"],
    ["a death effect", [hit(20, { kills: "deathEffect" })], { deathEffect: 1 }, "dead"],
    ["being knocked out", [hit(20), marking({ unconscious: 1 })], { dying: 0 }, "stable"],
  ])("after %s", (_, items, marks, life) => {
    expect(bodyAfter(pf2e, actor({}), ...items)).toMatchObject({ marks, life });
  });

  it("H13: someone whom an effect has put to sleep is unconscious", () => {
    expect([{ asleep: true }, {}].map((body) => pf2e.vitals(actor(body)).marks.unconscious)).toEqual([1, 0]);
  });

  it("H15: what follows from a fall is no condition to save against", () => {
    const items = ["unconscious", "prone", "frightened", "wounded"].map((slug) => ({
      ...{ id: slug, slug, type: "condition", toObject: () => ({}) },
    }));
    const ids = (hp: number) => pf2e.conditions(Object.assign(actor({ hp }), { items })).map(({ id }) => id);
    expect([ids(5), ids(0)]).toEqual([["unconscious", "prone", "frightened"], ["frightened"]]);
  });

  it("knows the master of a familiar", () => {
    const master = actor({});
    expect([Object.assign(actor({ type: "familiar" }), { master }), master].map((one) => pf2e.masterOf?.(one))).toEqual(
      [master, undefined],
    );
  });

  it("S32: waking from dying wounds once more, and waking from stable does not", () => {
    expect(bodyAfter(pf2e, actor({ hp: 0, dying: 2, wounded: 1 }), rescue(3, true)).marks).toMatchObject({
      dying: 0,
      wounded: 2,
    });
    expect(bodyAfter(pf2e, actor({ hp: 0, unconscious: true, wounded: 1 }), rescue(3, true)).marks).toMatchObject({
      wounded: 1,
    });
  });

  it("H9: stable adds an Unconscious of its own, since the one that Dying granted goes with it", () => {
    const dead = actor({ hp: 0, dying: 4 });
    expect(pf2e.vitals(dead).marks).toMatchObject({ dying: 4, unconscious: 0 });
    expect(bodyAfter(pf2e, dead, rescue(0, false)).marks).toMatchObject({ dying: 0, unconscious: 1 });
  });

  it("counts stamina as a pool, and towards massive damage, only where the character has it", () => {
    const hardy = actor({ sp: { value: 5, max: 8 } });
    const hp = { value: 20, temp: 0, buffer: 1 };
    expect(pf2e.vitals(hardy)).toMatchObject({ hp: { buffer: 5 }, stats: { massive: 56 } });
    expect(pf2e.hpAfter(hardy, { system: { attributes: { hp: { sp: { value: 1 } } } } })).toEqual(hp);
    expect(pf2e.hpAfter(hardy, { name: "Renamed" })).toBeUndefined();
    expect(pf2e.hpPatch(hardy, hp)["system.attributes.hp.sp.value"]).toBe(1);
    expect(Object.keys(pf2e.hpPatch(actor({}), hp))).toHaveLength(2);
  });

  it("takes temporary hit points that end with their effect for no hit", () => {
    const after = (hp: object): unknown => pf2e.hpAfter(actor({}), { system: { attributes: { hp } } });
    for (const gone of [{ "-=tempsource": null }, { tempsource: {} }, { tempSource: null }]) {
      expect(after({ temp: 0, ...gone })).toBeUndefined();
      expect(after({ temp: 0, value: 12, ...gone })).toMatchObject({ value: 12 });
    }
    expect(after({ temp: 0 })).toMatchObject({ temp: 0 });
  });

  it("has no hit points for an actor without any", () => {
    const loot = { statuses: new Set(), items: [], hasCondition: () => false } as unknown as Actor.Implementation;
    expect([pf2e.vitals(loot).hp, bodyAfter(pf2e, loot).life]).toEqual([null, "up"]);
  });

  it("gives hero points to characters, but not to companions", () => {
    const bodies: Body[] = [{}, { traits: ["minion"] }, { traits: ["eidolon"] }, { type: "npc" }];
    expect(bodies.map((body) => pf2e.isHero(actor(body)))).toEqual([true, false, false, false]);
  });
});

describe("the system's undo of damage", () => {
  it("S33: is left with what has not been given back", () => {
    const path = "flags.pf2e.appliedDamage.updates";
    const updates = [
      { path: "system.attributes.hp.value", value: 7 },
      { path: "system.attributes.hp.temp", value: 5 },
    ];
    const card = { uuid: "card", flags: { "fate-shards": { hit: "hit" }, pf2e: { appliedDamage: { updates } } } };
    vi.stubGlobal("game", { ...gameFor(), messages: { contents: [card] } });
    const refund = (id: string): unknown =>
      pf2e.hitChanged?.({ id, amount: 12, taken: 6, cost: { ...NO_HP, value: 1, temp: 5 } });
    expect(refund("hit")).toEqual([
      {
        type: "patch",
        doc: "card",
        from: { [path]: updates, "flags.fate-shards.taken": null },
        to: { [path]: [{ ...updates[0], value: 1 }, updates[1]], "flags.fate-shards.taken": 6 },
      },
    ]);
    expect(refund("another")).toEqual([]);
  });
});
