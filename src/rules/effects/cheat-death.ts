import { play, takenOf } from "../damage/play";
import type { Context, Verdict } from "../model/context";
import type { Effect } from "../model/effect";
import type { Offer } from "../model/offer";
import type { Creature } from "../model/world";
import type { HeroEvent } from "../model/writes";
import { mayBeDead, rescueTo } from "./shared/rescue";

const hpLeft = ({ health: { list, step } }: Creature): number => (play(list, step).stats.floor ? 0 : -1);

const rescue = rescueTo(hpLeft, false);

/** It answers a death by loss of hit points, not a fall. Where the two cannot be told apart, a fall will do. */
function check(offer: Offer, context: Context): Verdict {
  const { health, vitals } = offer.payer;
  const { hp, marks } = play(health.list, health.step);
  const refusal = rescue.check(offer, context);
  if (refusal) return refusal;
  if (hp.value > 0 || marks.deathEffect) return "not-hp-damage";
  return mayBeDead(vitals) ? undefined : "not-dead";
}

/** A lasting injury, which the GM fits to the hit that caused it. */
function injury({ payer, use }: Offer, id: string): HeroEvent[] {
  const hit = use.byHand ? undefined : payer.hits.findLast(takenOf);
  return [{ type: "injury", id, text: "", cure: "", kind: hit?.kind, amount: hit && takenOf(hit) }];
}

/** Leaves a character whom damage has killed stable but out cold, with a lasting injury. */
export const cheatDeath: Effect = {
  currency: "burn",
  points: 2,
  on: "self",
  ...rescue,
  check,
  alsoCosts: injury,
  preview: ({ payer }) => ({ key: "card.leaves", values: { hp: hpLeft(payer) } }),
  told: () => ({ key: "did.cheatDeath" }),
};
