import type { Who } from "../../rules/model/table";
import { attempt } from "../../util/attempt";
import { uuidOf } from "../../util/uuid";
import { adapter } from "../documents";
import { combatantOf } from "./encounters";

type Token = TokenDocument.Implementation;

/** Whether players are on a scene. Every client gets the same answer, whichever scene it views itself. */
const isBeforePlayers = (scene: Scene.Implementation | null): boolean =>
  !!scene && (scene.active || game.users.some((user) => user.active && !user.isGM && user.viewedScene === scene.id));

/** An actor's tokens: its own or the one that it fights with, or else those linked to it where the players are. */
export function tokensOf(actor: Actor.Implementation): Token[] {
  const own = actor.token ?? combatantOf(actor)?.token;
  if (own) return [own];
  const isLinked = ({ actorLink, actorId }: Token): boolean => actorLink && actorId === actor.id;
  return game.scenes.filter(isBeforePlayers).flatMap(({ tokens }) => tokens.filter(isLinked));
}

/** A system that fails to answer has not said that the name is public. */
const showsName = (actor: Actor.Implementation, token?: Token): boolean =>
  attempt(() => !adapter().hidesName?.(actor, token)) ?? false;

/** The token by which players know one of the GM's creatures, from their map or from the tracker. */
export function tokenInTheOpen(actor: Actor.Implementation): Token | undefined {
  const combatant = combatantOf(actor);
  const isInTheOpen = (token: Token): boolean =>
    (combatant ? !combatant.hidden : isBeforePlayers(token.parent)) &&
    !token.hidden &&
    token.disposition !== CONST.TOKEN_DISPOSITIONS.SECRET &&
    showsName(actor, token);
  return tokensOf(actor).find(isInTheOpen);
}

/** The name of that token. A table that plays with no tokens knows a creature by its row in the tracker. */
function nameInTheOpen(actor: Actor.Implementation): string | undefined {
  const combatant = combatantOf(actor);
  if (!combatant || tokensOf(actor).length) return tokenInTheOpen(actor)?.name;
  return !combatant.hidden && showsName(actor) ? combatant.name : undefined;
}

/** A creature as the table knows it. One of the GM's is secret, unless it stands in the open under some name (B5). */
export function whoIs(actor: Actor.Implementation): Who {
  const id = uuidOf(actor);
  const name = actor.hasPlayerOwner ? actor.name : nameInTheOpen(actor);
  return name === undefined ? { id, name: tokensOf(actor)[0]?.name ?? actor.name, secret: true } : { id, name };
}
