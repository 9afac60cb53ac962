import type { Context, Draft } from "../context";
import type { LastingState } from "../effects/effect";
import type { LastingEffect } from "../records";
import { same } from "../sides";
import type { Creature } from "../world";
import { isNow, isTurn, turnsOf } from "./turns";

/** Whether a lasting effect can be used now, waits for a later turn, or is over. Outside an encounter it is on. */
export function stateOf({ table, world, effects }: Context, lasting: LastingEffect): LastingState {
  if (!lasting.stamp) return "on";
  const encounter = world.encounter(lasting.stamp.combat);
  const fighter = encounter?.fighters.find(({ id }) => id === lasting.fighter);
  if (!encounter || !fighter) return "over";
  const fight = { encounter, fighter };
  const { turns: begun, ended } = turnsOf(table, fight);
  const facts = { sameTurn: isNow(encounter, lasting.stamp), ownTurn: isTurn(table, fight), begun, ended };
  return effects[lasting.effect].duration?.(lasting, facts) ?? "over";
}

/** A creature's lasting effects, other than those that are over. */
export const lastingEffectsOf = (context: Context, creature: Creature): LastingEffect[] =>
  context.table.lastingEffects.filter(
    (lasting) => same(creature, context.world.creature(lasting.who.id)) && stateOf(context, lasting) !== "over",
  );

/** Whether a lasting effect is a free Major effect that waits to be used. */
export const isGrant = ({ effects }: Context, { effect }: LastingEffect): boolean => !!effects[effect].grants;

/** The free Major effect that a creature can use now. */
export const grantOf = (context: Context, creature: Creature): LastingEffect | undefined =>
  lastingEffectsOf(context, creature).find(
    (lasting) => isGrant(context, lasting) && stateOf(context, lasting) === "on",
  );

/**
 * Forgets the effects that are over. Those of a creature that has taken an extra turn are kept, because that turn may
 * be what ended them, and undoing it must bring them back.
 */
export function dropLapsedEffects(draft: Draft): void {
  const { table } = draft;
  const live = table.lastingEffects.filter((lasting) => stateOf(draft, lasting) !== "over");
  const tookExtraTurn = live.filter(({ effect }) => effect === "extraTurn").map(({ fighter }) => fighter);
  table.lastingEffects = table.lastingEffects.filter(
    (lasting) => live.includes(lasting) || tookExtraTurn.includes(lasting.fighter),
  );
}
