/** A character can be several actors: an unlinked token's, or the copy that a system makes for Wild Shape. */
import { adapter } from "../documents";

/** The actor whose sheet keeps this one's hand and hero points. Most actors stand for themselves. */
export function homeOf(actor: Actor.Implementation): Actor.Implementation {
  const base = actor.isToken ? game.actors.get(actor.id ?? "") : undefined;
  if (base && !(base.hasPlayerOwner && adapter().isHero(base))) return actor;
  return adapter().originalOf?.(base ?? actor) ?? base ?? actor;
}

/** The transformed copy that has taken this actor's place on one of these scenes, or else the actor itself. */
export function formOn(scenes: () => Scene.Implementation[], actor: Actor.Implementation): Actor.Implementation {
  const system = adapter();
  if (!system.originalOf || actor.isToken) return actor;
  const linked = scenes().flatMap(({ tokens }) => tokens.filter(({ actorLink }) => actorLink));
  return linked.flatMap((token) => token.actor ?? []).find((other) => system.originalOf?.(other) === actor) ?? actor;
}

/** The actor of a character's token on these scenes, where they have just one and it keeps hit points of its own. */
export function onlyUnlinkedCopy(
  scenes: Scene.Implementation[],
  actor?: Actor.Implementation,
): Actor.Implementation | undefined {
  if (!actor || actor.isToken) return undefined;
  const [token, ...others] = scenes.flatMap(({ tokens }) => tokens.filter(({ actorId }) => actorId === actor.id));
  const copy = token && !token.actorLink && !others.length ? token.actor : undefined;
  return copy && homeOf(copy) === actor ? copy : undefined;
}
