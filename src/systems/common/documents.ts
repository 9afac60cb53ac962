import type { LifeState } from "../../rules/ledger/writes";
import type { Condition } from "../../rules/world";
import type { Patch } from "../../util/patch";
import type { Claim, Edit, MessageData } from "../adapter";
import { at, callAt } from "../../util/unknown";
/** The document of a chat message. It reaches what a card only points to: its action, or the card that asked for it. */
export const posted = (id: unknown): unknown => callAt(globalThis, "game.messages.get", id);

/** One of the game system's own settings. Foundry throws for one that this version of the system lacks. */
export function setting(key: string): unknown {
  try {
    return callAt(game, "settings.get", at(game, "system.id"), key);
  } catch {
    return undefined;
  }
}

/** Whether an actor is of the type that the known systems give to player characters. */
export const isCharacter = (actor: object): boolean => at(actor, "type") === "character";

/** Has a roll ask for no physical dice, where the system has no option for that. The GM's queue must not wait. */
export function unattended(roll: { evaluate: (options?: object) => unknown }): void {
  const evaluate = roll.evaluate.bind(roll);
  roll.evaluate = (options) => evaluate({ ...options, allowInteractive: false });
}

/** Gives a claim back if its dice have not begun by then. A later listener may veto a roll, and no hook reports that. */
export const releaseUnlessRolled = (claim: Claim, roll: object, delay = 0): void =>
  void setTimeout(() => at(roll, "_evaluated") || claim.release(), delay);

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
