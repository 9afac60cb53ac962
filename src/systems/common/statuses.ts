import type { Marks } from "../../rules/model/hit-points";
import type { Condition } from "../../rules/model/world";
import { uuidOf } from "../../util/uuid";

/** Which of these statuses an actor has, as 1 or 0. */
export const statusState = (actor: Actor.Implementation, ids: readonly string[]): Marks =>
  Object.fromEntries(ids.map((id) => [id, Number(actor.statuses.has(id))]));

/** Core keeps its statuses in an array. Some systems replace that with an object, by id. */
const isStatus = (id: string): boolean =>
  Object.entries(CONFIG.statusEffects).some(([key, status]) => key === id || status.id === id);

/** Foundry 14 leaves an effect on its actor after it has run out, and only marks it. */
function isInForce({ active, duration }: ActiveEffect.Implementation): boolean {
  return active && !("expired" in duration && duration.expired);
}

async function setStatus(actor: Actor.Implementation, id: string, active: boolean): Promise<void> {
  if (!isStatus(id) || actor.statuses.has(id) === active) return;
  // Core would take an effect that is disabled or has run out for the status being there already.
  const hasStaleEffect = active && actor.effects.some((effect) => effect.statuses.has(id));
  if (hasStaleEffect) await actor.toggleStatusEffect(id, { active: false });
  await actor.toggleStatusEffect(id, { active });
}

/** Turns core status effects on and off. Keys that are no status in this world are passed over. */
export async function setStatuses(actor: Actor.Implementation, state: Marks): Promise<void> {
  await Promise.all(Object.entries(state).map(([id, value]) => setStatus(actor, id, value > 0)));
}

/** A condition that goes when a document on the actor is deleted. */
export const carriedBy = (actor: Actor.Implementation, carrier: ActiveEffect | Item, label: string): Condition => ({
  id: String(carrier.id),
  label,
  remove: [{ type: "child", doc: uuidOf(actor), name: carrier.documentName, data: carrier.toObject(), remove: true }],
});

/** The actor's own effects in force that carry a status which counts as a condition. Death is none. */
export const effectConditions = (
  actor: Actor.Implementation,
  counts: (status: string) => boolean = () => true,
): Condition[] =>
  actor.effects
    .filter((effect) => isInForce(effect) && [...effect.statuses].some((id) => id !== "dead" && counts(id)))
    .map((effect) => carriedBy(actor, effect, effect.name));
