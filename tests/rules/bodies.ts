// A creature's body as a sheet holds it, under each game system's real step or under a plain one for the other tests.
import { play } from "../../src/rules/damage/play";
import { healthOf } from "../../src/rules/damage/sheet";
import type { Body, Health, Hp, HpList, Marks, Step } from "../../src/rules/model/hit-points";
import type { Sheet } from "../../src/rules/model/world";
import { step as dnd5e } from "../../src/systems/dnd5e/step";
import { step as generic } from "../../src/systems/generic/step";
import { step as pf1 } from "../../src/systems/pf1/step";
import { step as pf2e } from "../../src/systems/pf2e/step";

export const SYSTEMS = ["generic", "pf1", "pf2e", "dnd5e"] as const;
export type System = (typeof SYSTEMS)[number];

export interface Bodied extends Pick<Sheet, "floor" | "level" | "conScore" | "conMod" | "deathUnknown" | "stats"> {
  system?: System;
  hp: Hp | null;
  max: number;
  maxBuffer?: number;
  /** The marks on the sheet. */
  state: Marks;
  /** The table marks nothing by hand. */
  careless?: boolean;
  list?: HpList;
}

export const AWAKE = { dying: 0, stable: 0, dead: 0 };

/** Each hit on the fallen counts once, and one that leaves the maximum over kills. */
const plain: Step = (body, happening, before) => {
  const isDown = body.hp.value < body.stats.floor;
  let { marks } = body;
  if (happening.type === "loss" && isDown && !marks.dead) {
    const kills = happening.amount >= before.hp.value + before.hp.temp + before.hp.buffer + body.stats.max;
    marks = { ...marks, ...AWAKE, ...(kills ? { dead: 1 } : { dying: marks.dying + 1 }) };
  }
  if (happening.type === "gain" && !isDown && before.hp.value < body.stats.floor) marks = { ...marks, ...AWAKE };
  if (happening.type === "rescue") marks = { ...marks, ...AWAKE, stable: Number(!happening.awake) };
  return { ...body, marks, life: marks.dead ? "dead" : !isDown ? "up" : marks.stable ? "stable" : "dying" };
};

const STEPS = { generic, pf1, pf2e, dnd5e };

export const stepOf = ({ system }: Bodied): Step => (system ? STEPS[system] : plain);

const unmarked = (keys: string) => Object.fromEntries(keys.split(" ").map((key) => [key, 0]));

/** An unhurt character with Constitution 14, as each system's adapter reads one. */
export const characterIn = (system: System, max: number): Partial<Bodied> => ({
  ...{ system, max, hp: { value: max, temp: 0, buffer: 0 }, list: undefined },
  ...{
    generic: { deathUnknown: true, state: unmarked("dead unconscious") },
    pf1: {
      ...{ floor: false, maxBuffer: max, hp: { value: max, temp: 0, buffer: max }, stats: { con: 14 } },
      state: unmarked("dead dying stable disabled unconscious"),
    },
    pf2e: {
      conScore: null,
      stats: { deadAt: 4, massive: 2 * max },
      state: unmarked("dying wounded unconscious prone dead"),
    },
    dnd5e: {
      stats: { successLimit: 3, failureLimit: 3 },
      state: unmarked("prone dead stable unconscious success failure"),
    },
  }[system],
});

export function sheetOf(actor: Bodied): Sheet {
  const { hp, max, maxBuffer = 10, floor, level, conScore, conMod, deathUnknown, stats, state, system } = actor;
  const nonlethal = system === "pf1" && hp ? max - hp.buffer : undefined;
  return {
    hp: hp && { ...hp },
    max,
    maxBuffer,
    followsMax: system === "pf1",
    floor,
    level,
    conScore,
    conMod,
    deathUnknown,
    stats,
    nonlethal,
    marks: { ...state },
  };
}

const known = new WeakMap<Bodied, { basis: unknown[]; health: Health; body: Body }>();

/** All that an actor's list is worked out from. A test may replace a part, or change a number in it. */
function basisOf({ list, system, max, maxBuffer, floor, hp, stats, state }: Bodied): unknown[] {
  const basis: unknown[] = [list, system, max, maxBuffer, floor, hp?.value, hp?.temp, hp?.buffer];
  for (const part of [stats, state]) for (const key in part) basis.push(key, part[key]);
  return basis;
}

/** An actor's list and what it comes to. The laws ask so often that it pays to remember the answer. */
function read(actor: Bodied) {
  const basis = basisOf(actor);
  const last = known.get(actor);
  if (last?.basis.length === basis.length && last.basis.every((one, i) => one === basis[i])) return last;
  const health = healthOf(sheetOf(actor), stepOf(actor), actor.list);
  return known.set(actor, { basis, health, body: play(health.list, health.step) }).get(actor)!;
}

export const healthOfActor = (actor: Bodied) => read(actor).health;
export const bodyOf = (actor: Bodied) => read(actor).body;
