/**
 * Version 6 can mark a fall by itself, after any change of hit points, and nobody waits for that. If the module set the same
 * status at the same time, the second of them would fail. So on each actor the two take turns.
 */
import { wrap, type Wrapped } from "../common/wrap";

type Actor = Actor.Implementation;

const MARKS_OF_A_FALL = ["unconscious", "stable", "dead"];

const lastTurns = new WeakMap<Actor, Promise<unknown>>();
/** The actors whose statuses the module is setting. */
const beingMarked = new WeakSet<object>();

function inTurn<T>(actor: Actor, job: () => T | Promise<T>): Promise<T> {
  const turn = (lastTurns.get(actor) ?? Promise.resolve()).then(job, job);
  lastTurns.set(actor, turn);
  return turn;
}

/** Runs `mark`, which sets statuses of an actor, when the system is not doing so. */
export function markInTurn(actor: Actor, mark: () => Promise<unknown>): Promise<unknown> {
  return inTurn(actor, () => {
    beingMarked.add(actor);
    return mark().finally(() => beingMarked.delete(actor));
  });
}

export function watchDowned(): void {
  wrap(
    "CONFIG.Actor.documentClass.prototype.updateDowned",
    function (this: Actor, wrapped: Wrapped, ...args: unknown[]) {
      return inTurn(this, () => wrapped(...args));
    },
  );
  // When hit points return, the system takes off only the statuses that have this flag.
  Hooks.on("preCreateActiveEffect", (effect) => {
    const isOurs = !!effect.parent && beingMarked.has(effect.parent);
    if (isOurs && MARKS_OF_A_FALL.some((id) => effect.statuses.has(id)))
      effect.updateSource({ flags: { dnd5e: { autoDowned: true } } } as object);
  });
}
