import type { Context } from "../model/context";
import type { Creature } from "../model/world";
import { heroOf, pointCap } from "./hero";

/** How many more points a character can be given. A mythic one has no place for any. */
export function roomForPoints(context: Context, creature: Creature): number {
  const { owned, mythic } = heroOf(context, creature);
  return mythic ? 0 : Math.max(0, pointCap(context.table) - owned);
}

/** Why a point would be lost on every one of these characters, if it would. */
export function checkRoom(context: Context, characters: Creature[]): "mythic" | "at-cap" | undefined {
  if (characters.some((creature) => roomForPoints(context, creature))) return undefined;
  return characters.every((creature) => heroOf(context, creature).mythic) ? "mythic" : "at-cap";
}
