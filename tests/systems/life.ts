// Plays what happens to an actor through its adapter's own reading and step.
import { play } from "../../src/rules/damage/play";
import { healthOf } from "../../src/rules/damage/sheet";
import type { Adapter } from "../../src/systems/adapter";

export const hit = (amount: number, more = {}) => ({ type: "hit", landed: { amount }, ...more });
export const healing = (value: number) => ({ type: "gain", value, buffer: 0, raises: true });
export const save = (outcome: number) => ({ type: "deathSave", outcome });
export const rescue = (value: number, awake: boolean) => ({ type: "rescue", awake, hp: { value, temp: 0, buffer: 0 } });
export const marking = (marks: object) => ({ type: "edit", marks });

/** An actor's body as its sheet has it, and then after these items. */
export function bodyAfter(adapter: Adapter, actor: Actor.Implementation, ...items: object[]) {
  const { list } = healthOf(adapter.vitals(actor), adapter.step);
  return play({ ...list, items: items.map((item, id) => ({ id: String(id), ...item })) }, adapter.step);
}
