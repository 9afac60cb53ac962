import { settle } from "../damage/falls";
import type { Context, Verdict } from "../model/context";
import type { Effect } from "../model/effect";
import type { Offer } from "../model/offer";
import type { Vitals } from "../model/world";
import type { HeroEvent } from "../model/writes";
import { checkFalling, planRescue } from "./shared/rescue";

const hpLeft = ({ floor }: Vitals): number => (floor ? 0 : -1);

/** It answers a death by loss of hit points, not a fall. Where the two cannot be told apart, a fall will do. */
function check(offer: Offer, context: Context): Verdict {
  const { hp, life, deathUnknown, deathEffect } = offer.payer.vitals;
  const refusal = checkFalling(offer, context);
  if (refusal) return refusal;
  if ((hp?.value ?? 0) > 0 || deathEffect) return "not-hp-damage";
  return life === "dead" || deathUnknown ? undefined : "not-dead";
}

/** A lasting injury, which the GM fits to the hit that caused it. */
function injury({ payer, use }: Offer, id: string): HeroEvent[] {
  const hit = use.byHand ? undefined : payer.hits.at(-1);
  return [{ type: "injury", id, text: "", cure: "", kind: hit?.kind, amount: hit?.amount }];
}

/** Leaves a character whom damage has killed stable but out cold, with a lasting injury. */
export const cheatDeath: Effect = {
  currency: "burn",
  points: 2,
  on: "self",
  rescues: true,
  check,
  alsoCosts: injury,
  plan({ payer }, draft) {
    settle(draft, payer, false);
    const hp = payer.vitals.hp?.value ?? 0;
    return {
      ...planRescue(draft, payer, hpLeft(payer.vitals), payer.vitals.states.stable),
      rescuedFrom: { hp, dead: true },
    };
  },
  preview: ({ payer }) => ({ key: "card.leaves", values: { hp: hpLeft(payer.vitals) } }),
  told: () => ({ key: "did.cheatDeath" }),
};
