import { beforeEach, describe, expect, it, vi } from "vitest";
import type { Hit } from "../../../src/rules/model/records";
import { lifeWrites, NO_HP } from "../../../src/rules/model/writes";
import { pf2e } from "../../../src/systems/pf2e";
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
  slain?: number;
  traits?: string[];
}

function actor({ type = "character", hp = 20, sp, dying = 0, wounded = 0, ...body }: Body): Actor.Implementation {
  const unconscious = { type: "condition", slug: "unconscious" };
  return {
    type,
    statuses: new Set(body.dead ? ["dead"] : []),
    flags: { "fate-shards": { slain: body.slain } },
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
    [{ hp: 0, dying: 1, slain: 1 }, "dead"],
    [{ hp: 4, slain: 1 }, "up"],
    [{ hp: 0, type: "npc" }, "dead"],
  ])("reads %j as %s", (body, life) => {
    expect(pf2e.vitals(actor(body)).life).toBe(life);
  });

  it("H13: someone whom an effect has put to sleep is unconscious", () => {
    expect([{ asleep: true }, {}].map((body) => pf2e.vitals(actor(body)).states.now.unconscious)).toEqual([1, 0]);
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
    expect(pf2e.vitals(actor({ hp: 0, dying: 2, wounded: 1 })).states.awake).toMatchObject({ dying: 0, wounded: 2 });
    expect(pf2e.vitals(actor({ hp: 0, unconscious: true, wounded: 1 })).states.awake).toMatchObject({ wounded: 1 });
  });

  it("H9: stable adds an Unconscious of its own, since the one that Dying granted goes with it", () => {
    const { now, stable } = pf2e.vitals(actor({ hp: 0, dying: 4 })).states;
    expect(lifeWrites("hero", now, stable)).toMatchObject([{ to: { dying: 0, unconscious: 1 } }]);
  });

  it("counts stamina as a pool, and towards massive damage, only where the character has it", () => {
    const hardy = actor({ sp: { value: 5, max: 8 } });
    const hp = { value: 20, temp: 0, buffer: 1 };
    expect(pf2e.vitals(hardy)).toMatchObject({ hp: { buffer: 5 }, lethal: 56 });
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
    expect(
      pf2e.vitals({ statuses: new Set(), items: [], hasCondition: () => false } as unknown as Actor.Implementation),
    ).toMatchObject({
      hp: null,
      life: "up",
    });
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
      pf2e.refunded?.(actor({}), { id, amount: 12, reductions: [{ id: "use", share: 0.5 }] } as Hit, {
        ...NO_HP,
        value: 6,
      });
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
