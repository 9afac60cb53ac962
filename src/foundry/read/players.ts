import { partyActors } from "./snapshot";

/** A player's character: the one that is assigned to them, or else the only one that was made theirs and nobody plays. */
export function characterOf(user: User.Stored): Actor.Implementation | undefined {
  if (user.character) return user.character;
  if (user.isGM) return undefined;
  const [only, ...others] = partyActors().filter(
    (actor) =>
      actor.ownership[user.id] === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER &&
      !game.users.some(({ character }) => character === actor),
  );
  return others.length ? undefined : only;
}

/** The characters of the players who are connected. */
export const presentCharacters = (): Actor.Implementation[] => [
  ...new Set(game.users.filter((user) => user.active && !user.isGM).flatMap((user) => characterOf(user) ?? [])),
];
