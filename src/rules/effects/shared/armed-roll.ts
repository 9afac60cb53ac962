import type { Draft } from "../../model/context";
import { direction } from "../../model/degrees";
import type { UseDetails } from "../../model/entry";
import { type Offer, Use } from "../../model/offer";
import type { D20Roll } from "../../model/world";
import type { Change } from "../../model/writes";
import { planChange, rollWrite } from "./change-roll";

/** A change that moves nothing. It only puts a use's note under the roll. */
const NOTE: Change = { type: "shift", by: 0 };

/** The change that takes an armed effect off a roll that it went into before the die was thrown. */
export function withoutArmed(
  { effects, chance }: Draft,
  roll: D20Roll,
  armed: Pick<Use, "effect" | "against">,
): Change {
  const { bonus } = effects[armed.effect];
  if (bonus) return { type: "bonus", amount: -bonus, effect: armed.effect };
  if (roll.twice) return roll.twice === direction(armed) ? { type: "first" } : NOTE;
  // It cancelled rolling twice the other way, so without it a second die is due.
  return { type: "die", face: chance.die(20), keep: armed.against ? "high" : "low" };
}

/** Notes an armed effect that the system rolled with. Undefined if the roll was made without it. */
export function planAlreadyInRoll(offer: Offer, draft: Draft): UseDetails | undefined {
  const { roll, effect, use, armed = "" } = offer;
  if (!roll?.armed.includes(armed)) return undefined;
  planChange(offer, draft, NOTE);
  return { amount: effect.bonus, undo: [rollWrite(armed, roll, withoutArmed(draft, roll, use))] };
}
