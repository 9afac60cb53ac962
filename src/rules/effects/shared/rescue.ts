import { isFalling } from "../../damage/falls";
import type { Context, Draft, Verdict } from "../../model/context";
import type { UseDetails } from "../../model/entry";
import { hitKey, rescueKey } from "../../model/history";
import type { Offer } from "../../model/offer";
import type { Creature, Vitals } from "../../model/world";
import { type LifeState, lifeWrites, NO_HP } from "../../model/writes";

export function checkFalling({ beneficiary }: Offer, context: Context): Verdict {
  if (!beneficiary.vitals.hp) return "no-hp";
  return isFalling(context, beneficiary) ? undefined : "not-dying";
}

/** Waking cures as much nonlethal damage as it heals, or as much more as it takes to stay awake. */
function nonlethalCured({ hp, nonlethal = 0 }: Vitals, hpAfter: number): number {
  if (hpAfter <= 0) return 0;
  return Math.min(nonlethal, Math.max(hpAfter - (hp?.value ?? 0), nonlethal - hpAfter));
}

/** Sets a fallen creature's hit points outright, so the hits before have nothing left to give back. */
export function planRescue(
  { entry }: Draft,
  { who, hits, vitals }: Creature,
  hp: number,
  state: LifeState,
): UseDetails {
  const before = vitals.hp?.value ?? 0;
  entry.touches.push(rescueKey(who.id), ...hits.map(({ id }) => hitKey(id)));
  entry.writes.push(
    { type: "hp", doc: who.id, by: { ...NO_HP, value: hp - before, buffer: nonlethalCured(vitals, hp) } },
    ...lifeWrites(who.id, vitals.states.now, state),
  );
  return { amount: hp, rescuedFrom: { hp: before, dead: vitals.life === "dead" } };
}
