import type { Context } from "./context";
import type { Mark } from "./records";
import { same } from "./sides";
import { isNow, isTurn, turnsOf } from "./turns";
import type { Creature } from "./world";

/** Whether a lasting effect can be used now, waits for a later turn, or is over (S35 to S37). */
export function stateOf({ table, world }: Context, mark: Mark): "on" | "waiting" | "over" {
  if (!mark.stamp) return "on";
  const encounter = world.encounter(mark.stamp.combat);
  const fighter = encounter?.fighters.find(({ id }) => id === mark.fighter);
  if (!encounter || !fighter) return "over";
  const fight = { encounter, fighter };
  const { turns, ended } = turnsOf(table, fight);
  const now = isNow(encounter, mark.stamp);
  // An extra turn counts as one of its taker's for as long as the encounter lasts.
  if (mark.effect === "extraTurn") return now && !mark.ended ? "on" : "waiting";
  if (mark.mode === "reaction") return turns === mark.turns ? "on" : "over";
  if (mark.effect !== "grantMajor") return now && (mark.mode !== "action" || ended < mark.turns) ? "on" : "over";
  if (turns === mark.turns) return now ? "on" : "waiting";
  if (ended > mark.turns) return "over";
  return isTurn(table, fight) ? "on" : "waiting";
}

/** A creature's lasting effects, other than those that are over. */
export const marksOf = (context: Context, creature: Creature): Mark[] =>
  context.table.marks.filter(
    (mark) => same(creature, context.world.creature(mark.who.id)) && stateOf(context, mark) !== "over",
  );

/** The granted Major effect that a creature can use now (S36). */
export const grantOf = (context: Context, creature: Creature): Mark | undefined =>
  marksOf(context, creature).find((mark) => mark.effect === "grantMajor" && stateOf(context, mark) === "on");
