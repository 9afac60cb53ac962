import { playing } from "../game";

/** A game in which Ann has taken a hit. */
export function struck(amount, more = {}) {
  const game = playing({ ann: "minor major miraculous", bob: "minor major major" });
  Object.assign(game.actors.ann, more);
  game.land("ann", amount);
  return game;
}

/** Ann's hit points, and whether she is up, dying or dead. */
export const body = (game) => [game.hp("ann"), game.life("ann")];
