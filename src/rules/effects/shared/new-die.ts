import type { Context, Draft, Verdict } from "../../model/context";
import { facesOf, outcomeOf } from "../../model/degrees";
import type { Effect, Phrase, Told } from "../../model/effect";
import type { UseDetails } from "../../model/entry";
import { rollKey, standing } from "../../model/history";
import type { Offer } from "../../model/offer";
import type { D20Roll } from "../../model/world";
import { planChange, throwerFor } from "./change-roll";

type Keep = "new" | "high" | "low";

/** Which of the two dice counts: the new one, or the one that suits the beneficiary. */
function keepOf({ effect, against }: Offer): Keep {
  if (effect.reroll === "new") return "new";
  return against ? "low" : "high";
}

const keptFace = (keep: Keep, old: number, face: number): number =>
  ({ new: face, low: Math.min(old, face), high: Math.max(old, face) })[keep];

/** Each side may reroll a die once. The system's own reroll counts for the roller's side. */
function checkReroll({ roll, against }: Offer, { history, effects }: Context): Verdict {
  if (!roll?.natural) return "no-die";
  const earlier = standing(history, rollKey(roll), "use").filter(({ dice, armed }) => dice && !armed);
  const isFinal = earlier.some(({ effect }) => effects[effect].final);
  const sideHasRerolled = earlier.some((use) => !use.against === !against) || (roll.rerolled && !against);
  return isFinal || sideHasRerolled ? "already-rerolled" : undefined;
}

/** Throws one new d20: as a reroll, or as the second die of rolling twice. */
export function planNewDie(offer: Offer, draft: Draft): UseDetails {
  const { reroll, final } = offer.effect;
  const old = offer.roll?.natural ?? 0;
  const d20 = throwerFor(offer, draft, 20);
  const thrown = offer.roll?.newDie?.throw(d20) ?? { face: d20() };
  const { face } = thrown;
  const keep = keepOf(offer);
  const rollerMayStillReroll = (!!reroll && offer.against && !final) || undefined;
  planChange(offer, draft, { type: "die", ...thrown, keep, reroll: !!reroll, spares: rollerMayStillReroll });
  return { dice: { old, face, kept: keptFace(keep, old, face) } };
}

function rerollOdds(offer: Offer, roll: D20Roll): (number | null)[] {
  const outcomes = facesOf(20).map((face) => outcomeOf(roll, keptFace(keepOf(offer), roll.natural ?? face, face)));
  return roll.newDie?.faces().map((face) => outcomes[face - 1] ?? null) ?? outcomes;
}

/** Says in words that two dice were rolled, unless the ledger line shows both. */
export const toldOfTwoDice = ({ dice, against }: Told): Phrase | undefined =>
  dice ? undefined : { key: against ? "did.worse" : "did.better" };

/** What the effects that reroll a d20 have in common. */
export const REROLL = {
  on: "roll",
  reroll: "new",
  die: () => 20,
  check: checkReroll,
  plan: planNewDie,
  odds: rerollOdds,
  told: ({ dice }) => (dice ? undefined : { key: "line.rerolled" }),
} satisfies Partial<Effect>;
