import { acting, endedAtTracker, extraTurnsOf, isTurn, turnRefOf, turnsOf } from "../../combat/turns";
import type { Context, Draft } from "../../model/context";
import type { LastingState, TurnFacts } from "../../model/effect";
import type { EffectId } from "../../model/effect-ids";
import type { UseDetails } from "../../model/entry";
import type { Offer } from "../../model/offer";
import type { LastingEffect, Who } from "../../model/table";
import type { Creature } from "../../model/world";

/** Whether a creature is in an encounter in which somebody else is acting. */
export const isOffTurn = ({ table }: Context, { fight }: Creature): boolean => !!fight && !isTurn(table, fight);

/** An effect that stays on a creature from this moment. */
export function lastingEffectFor({ table, entry }: Draft, effect: EffectId, { home, fight }: Creature): LastingEffect {
  // A transformed copy is deleted when it reverts, and the effect must outlast that.
  const lasting = { id: entry.id, effect, who: home, turns: 0 };
  if (!fight) return lasting;
  const extraTurns = extraTurnsOf(table, fight).map(({ id }) => id);
  return {
    ...lasting,
    stamp: turnRefOf(fight.encounter),
    fighter: fight.fighter.id,
    endedBefore: endedAtTracker(fight.encounter),
    turns: turnsOf(table, fight).turns,
    ...(extraTurns.length > 0 && { extraTurns }),
  };
}

/** Whose action a use breaks into: the attacker that it answers, or else whoever is acting. */
function interrupted({ beneficiary, roll, damage }: Offer, context: Context): Who | undefined {
  const { table, world } = context;
  const encounter = isOffTurn(context, beneficiary) ? beneficiary.fight?.encounter : undefined;
  const actor = encounter?.fighters.find(({ id }) => id === acting(table, encounter))?.creature;
  return world.creature((roll ?? damage)?.roller ?? actor ?? "")?.who;
}

/** Says whose action or turn is interrupted, and shows the effect on the tracker. */
export function planInterruption(offer: Offer, draft: Draft, mode?: string): UseDetails {
  const { beneficiary, use } = offer;
  const details = { mode, interrupts: interrupted(offer, draft) };
  if (!beneficiary.fight) return { ...details, untimed: true };
  draft.table.lastingEffects.push({ ...lastingEffectFor(draft, use.effect, beneficiary), ...details });
  return details;
}

/** Lasts until the tracker moves on. */
export const forThisTurn = (_: LastingEffect, { sameTurn }: TurnFacts): LastingState => (sameTurn ? "on" : "over");
