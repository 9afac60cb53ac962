import type { Context } from "../model/context";
import { direction, outcomeOf } from "../model/degrees";
import type { Offer } from "../model/offer";
import { knowsOdds } from "../secrets";

/** The chances, from 0 to 1, that a use leaves its beneficiary with a better outcome, and with a worse one. */
export interface Odds {
  better: number;
  worse: number;
}

/** The exact odds of a use. A player gets none where they would give away a hidden DC or die. */
export function odds(offer: Offer, context: Context): Odds | undefined {
  const { roll, effect } = offer;
  if (!roll || !knowsOdds(context, roll)) return undefined;
  const now = outcomeOf(roll);
  if (now === null) return undefined;
  const gains = effect.odds?.(offer, roll, context).map((then) => ((then ?? now) - now) * direction(offer));
  if (!gains) return undefined;
  const share = (counts: (gain: number) => boolean): number => gains.filter(counts).length / gains.length;
  return { better: share((gain) => gain > 0), worse: share((gain) => gain < 0) };
}
