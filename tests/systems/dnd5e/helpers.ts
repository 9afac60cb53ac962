import { vi } from "vitest";
import type { Change } from "../../../src/rules/model/writes";
import type { D20Reading, Edit, MessageData } from "../../../src/systems/adapter";
import { changeRoll, naturalOf } from "../../../src/systems/d20/roll-data";
import { dnd5e } from "../../../src/systems/dnd5e";
import { gameFor } from "../pf2e/fixtures";

/** A game with these settings, of any package, and these messages, each given as its source. */
export function stubGame(settings: object = {}, messages: Record<string, object> = {}, isGM = false): void {
  vi.stubGlobal("game", {
    ...gameFor("dnd5e"),
    user: { isGM },
    actors: new Map(),
    users: new Map([["player", { isGM: false }]]),
    settings: { get: (_: string, key: string): unknown => Reflect.get(settings, key) },
    messages: new Map(Object.entries(messages).map(([id, source]) => [id, { ...source, _source: source }])),
  });
}

export function reading(message: MessageData): D20Reading {
  const first = dnd5e.read(message)?.d20s[0];
  if (!first) throw new Error("The card has no d20.");
  return first;
}

export const reroll = (face: number): Change => ({ type: "die", face, keep: "new", reroll: true });
export const shift = (by: number): Change => ({ type: "shift", by });

/** The edit that these changes add up to. */
export function edit(message: MessageData, ...changes: Change[]): Edit {
  const first = reading(message);
  const data = changes.reduce((roll, change) => changeRoll(roll, change, "Bonus"), first.data);
  const natural = naturalOf(data) ?? 0;
  const writes = changes.reduce((sum, change) => sum + (change.type === "shift" ? change.by : 0), 0);
  const degree = first.degree ? first.degree(natural, data.total) + writes : null;
  return { index: 0, reading: first, data, natural, shift: writes, degree, rerolled: false, bonuses: [] };
}

interface Body {
  hp?: number;
  temp?: number | null;
  success?: number;
  failure?: number;
  exhaustion?: number;
  statuses?: string[];
}

/** A 3rd-level character with 24 hit points, 4 of them from a spell. */
export function character(body: Body = {}, members: object = {}): Actor.Implementation {
  const { hp = 24, temp = null, success = 0, failure = 0, exhaustion = 0, statuses } = body;
  const system = {
    attributes: { hp: { value: hp, temp, max: 20, effectiveMax: 24 }, death: { success, failure }, exhaustion },
    abilities: { con: { value: 14, mod: 2 }, wis: { value: 8, mod: -1 } },
    details: { level: 3 },
  };
  const actor = { uuid: "Actor.hero", type: "character", statuses: new Set(statuses), effects: [], system, ...members };
  return actor as unknown as Actor.Implementation;
}
