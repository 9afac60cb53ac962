import type { LifeState } from "../rules/steps";
import type { Condition } from "../rules/world";
import type { Edit, MessageData, Patch } from "./adapter";
import { callAt } from "./unknown";

export const MODULE_ID = "fate-shards";

/** Listens to a hook that core's types do not list. */
export const onHook = (name: string, listener: (...args: never[]) => unknown): void =>
  void callAt(Hooks, "on", name, listener);

/** Parses stored HTML without running or loading anything in it. Read the result back from `innerHTML`. */
export const parseHtml = (html: string): HTMLElement =>
  new DOMParser().parseFromString(`<body>${html}`, "text/html").body;

/** The patch that puts an edited roll in a message's `rolls`, and its total in a `content` that held the old one. */
export function rollsPatch(message: MessageData, position: number, { data, reading }: Edit): Patch {
  const rolls = message.rolls.with(position, JSON.stringify(data));
  return message.content.trim() === String(reading.data.total) ? { rolls, content: String(data.total) } : { rolls };
}

/** Which of these statuses an actor has, as 1 or 0. */
export const statusState = (actor: Actor.Implementation, ids: readonly string[]): LifeState =>
  Object.fromEntries(ids.map((id) => [id, Number(actor.statuses.has(id))]));

/** Turns core status effects on and off. Keys that are no status in this world are passed over. */
export async function setStatuses(actor: Actor.Implementation, state: LifeState): Promise<void> {
  for (const [id, value] of Object.entries(state)) {
    const known = CONFIG.statusEffects.some((status) => status.id === id);
    if (known && actor.statuses.has(id) !== value > 0) await actor.toggleStatusEffect(id, { active: value > 0 });
  }
}

/** A condition that goes when a document on the actor is deleted. */
export const carriedBy = (actor: Actor.Implementation, carrier: ActiveEffect | Item, label: string): Condition => ({
  id: String(carrier.id),
  label,
  remove: [{ type: "child", doc: actor.uuid, name: carrier.documentName, data: carrier.toObject(), remove: true }],
});

/** The actor's own effects that carry a status which counts as a condition. Death is none. */
export const effectConditions = (
  actor: Actor.Implementation,
  counts: (status: string) => boolean = () => true,
): Condition[] =>
  actor.effects
    .filter((effect) => !effect.disabled && [...effect.statuses].some((id) => id !== "dead" && counts(id)))
    .map((effect) => carriedBy(actor, effect, effect.name));
