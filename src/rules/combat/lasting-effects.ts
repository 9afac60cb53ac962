import type { Context, Draft } from "../model/context";
import type { LastingState, TurnFacts } from "../model/effect";
import type { LastingEffect, Table } from "../model/table";
import type { Creature, Fight } from "../model/world";
import { same } from "../sides";
import { extraTurnsOf, isSameTurn, isTurn, turnsOf } from "./turns";

/** The place in the encounter of the creature that an effect lasts on. It has none once either is over. */
function fightOf({ world }: Context, lasting: LastingEffect): Fight | undefined {
  const encounter = world.encounter(lasting.stamp?.combat ?? "");
  const fighter = encounter?.fighters.find(({ id }) => id === lasting.fighter);
  return encounter && fighter && { encounter, fighter };
}

function factsFor(table: Table, fight: Fight, lasting: LastingEffect): TurnFacts {
  const { turns, ended } = turnsOf(table, fight);
  // An effect is timed from a count of turns, which must not slip when an extra turn before it is undone.
  const undone = (lasting.extraTurns ?? []).filter(
    (id) => !table.lastingEffects.some((other) => other.id === id),
  ).length;
  const [sameTurn, ownTurn] = [isSameTurn(fight.encounter, lasting), isTurn(table, fight)];
  return { sameTurn, ownTurn, begun: turns + undone, ended: ended + undone };
}

/** Whether a lasting effect can be used now, waits for a later turn, or is over. Outside an encounter it is on. */
export function stateOf(context: Context, lasting: LastingEffect): LastingState {
  if (!lasting.stamp) return "on";
  const fight = fightOf(context, lasting);
  const effect = context.effects[lasting.effect];
  return (fight && effect.duration?.(lasting, factsFor(context.table, fight, lasting))) ?? "over";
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

/** Whether an effect belongs to a combat that is not being played now, but may be taken up again. */
function isSetAside({ world }: Context, { stamp }: LastingEffect): boolean {
  return !!stamp && !world.encounter(stamp.combat) && world.combats().some(({ id }) => id === stamp.combat);
}

/** Whether an extra turn may be what ended an effect, so that undoing that turn must bring it back. */
function mayReturn(context: Context, lasting: LastingEffect): boolean {
  const fight = fightOf(context, lasting);
  return !!fight && extraTurnsOf(context.table, fight).length > 0;
}

/** Forgets the effects that are over for good. */
export function dropLapsedEffects(draft: Draft): void {
  draft.table.lastingEffects = draft.table.lastingEffects.filter(
    (lasting) => stateOf(draft, lasting) !== "over" || isSetAside(draft, lasting) || mayReturn(draft, lasting),
  );
}
