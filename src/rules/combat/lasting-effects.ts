import type { Context } from "../context";
import type { LastingEffect } from "../records";
import { same } from "../sides";
import { isNow, isTurn, turnsOf } from "./turns";
import type { Creature } from "../world";

/** Whether a lasting effect can be used now, waits for a later turn, or is over (S35 to S37). */
export function stateOf({ table, world }: Context, lasting: LastingEffect): "on" | "waiting" | "over" {
  if (!lasting.stamp) return "on";
  const encounter = world.encounter(lasting.stamp.combat);
  const fighter = encounter?.fighters.find(({ id }) => id === lasting.fighter);
  if (!encounter || !fighter) return "over";
  const fight = { encounter, fighter };
  const { turns, ended } = turnsOf(table, fight);
  const now = isNow(encounter, lasting.stamp);
  // An extra turn counts as one of its taker's for as long as the encounter lasts.
  if (lasting.effect === "extraTurn") return now && !lasting.ended ? "on" : "waiting";
  if (lasting.mode === "reaction") return turns === lasting.turns ? "on" : "over";
  if (lasting.effect !== "grantMajor")
    return now && (lasting.mode !== "action" || ended < lasting.turns) ? "on" : "over";
  if (turns === lasting.turns) return now ? "on" : "waiting";
  if (ended > lasting.turns) return "over";
  return isTurn(table, fight) ? "on" : "waiting";
}

/** A creature's lasting effects, other than those that are over. */
export const lastingEffectsOf = (context: Context, creature: Creature): LastingEffect[] =>
  context.table.lastingEffects.filter(
    (lasting) => same(creature, context.world.creature(lasting.who.id)) && stateOf(context, lasting) !== "over",
  );

/** The granted Major effect that a creature can use now (S36). */
export const grantOf = (context: Context, creature: Creature): LastingEffect | undefined =>
  lastingEffectsOf(context, creature).find(
    (lasting) => lasting.effect === "grantMajor" && stateOf(context, lasting) === "on",
  );
