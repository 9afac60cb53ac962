/** A character can be several actors: an unlinked token's, or the copy that a system makes for Wild Shape. */
import { attempt } from "../../util/attempt";
import { adapter } from "../documents";

/** The actor whose sheet keeps this one's hand and hero points. Most actors stand for themselves. */
export function homeOf(actor: Actor.Implementation): Actor.Implementation {
  const base = actor.isToken ? game.actors.get(actor.id ?? "") : undefined;
  if (base && !(base.hasPlayerOwner && adapter().isHero(base))) return actor;
  return adapter().originalOf?.(base ?? actor) ?? base ?? actor;
}

/** The actors of these actors' unlinked tokens, on every scene. */
export function unlinkedCopies(actors: Actor.Implementation[]): Actor.Implementation[] {
  const ids = new Set(actors.map(({ id }) => id));
  return game.scenes.contents
    .flatMap(({ tokens }) => tokens.filter(({ actorId, actorLink }) => !actorLink && ids.has(actorId)))
    .flatMap(({ actor }) => actor ?? []);
}

const levelOnSheet = (actor: Actor.Implementation): number => attempt(() => adapter().vitals(actor).level) ?? 1;

/** A character has one record of points, and so one level: the highest on their own sheet or an unlinked token's. */
export function levelOf(actor: Actor.Implementation): number {
  const home = homeOf(actor);
  const copies = !home.isToken && home.hasPlayerOwner && adapter().isHero(home) ? unlinkedCopies([home]) : [];
  return Math.max(...[home, ...copies].map(levelOnSheet));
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
