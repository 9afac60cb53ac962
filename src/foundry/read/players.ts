/** Who plays whom. The deal, the hand and a plain roll all ask here, so they cannot disagree. */
import { seatOf } from "../../rules/pouch/pouch";
import { adapter } from "../documents";
import { saved } from "../storage/store";
import { homeOf, unlinkedCopies } from "./forms";

type Player = User.Implementation;

/** Whether an actor is a character of the players', or another who has had a seat. */
const isOfParty = (actor: Actor.Stored): boolean =>
  !!seatOf(saved().table, actor.uuid) || (adapter().isHero(actor) && actor.hasPlayerOwner && homeOf(actor) === actor);

export const partyActors = (): Actor.Stored[] => game.actors.filter(isOfParty);

/** Everyone who has hero points, with a player or not. Without one, each unlinked token has its own. */
export function characterActors(): Actor.Implementation[] {
  const heroes = game.actors.filter((actor) => adapter().isHero(actor));
  return [...heroes, ...unlinkedCopies(heroes)].filter((actor) => homeOf(actor) === actor);
}

/** Whether a character was made this player's own, and is assigned to nobody. */
const isLeftTo = (user: Player, actor: Actor.Stored): boolean =>
  actor.ownership[user.id ?? ""] === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER &&
  isOfParty(actor) &&
  !game.users.some(({ character }) => character === actor);

/** A player's character: the one that is assigned to them, or else their only one, or else the one that has their seat. */
export function characterOf(user: Player): Actor.Implementation | undefined {
  if (user.character || user.isGM) return user.character ?? undefined;
  const own = game.actors.filter((actor) => isLeftTo(user, actor));
  const seat = saved().table.session.seats.find(({ player }) => player === user.id);
  return own.length === 1 ? own[0] : own.find(({ uuid }) => uuid === seat?.id);
}

/** The players who own an actor. */
export const ownersOf = (actor: Actor.Implementation): User.Stored[] =>
  game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));

/** Who plays an actor: the player whose character it is, or else its only owner. */
export function playerOf(actor: Actor.Implementation): User.Stored | undefined {
  const owners = ownersOf(actor);
  const player = game.users.find((user) => !user.isGM && characterOf(user) === actor);
  return player ?? (owners.length === 1 ? owners[0] : undefined);
}

/** The characters of the players who are connected. */
export const presentCharacters = (): Actor.Implementation[] => [
  ...new Set(game.users.filter((user) => user.active && !user.isGM).flatMap((user) => characterOf(user) ?? [])),
];

/** Who rolled. A speaker is whatever the author chose, so a player's counts only if they own it. */
export function rollerOf({ speakerActor, author }: ChatMessage.Implementation): Actor.Implementation | undefined {
  if (!author || author.isGM) return speakerActor ?? undefined;
  return speakerActor?.testUserPermission(author, "OWNER") ? speakerActor : characterOf(author);
}
