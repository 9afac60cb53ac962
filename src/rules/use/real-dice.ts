/** A use can bring the face of a real die, in place of the one that the module would throw. */
import type { Context, Verdict } from "../model/context";
import type { Offer } from "../model/offer";
import { controls } from "../sides";

/** How many faces the die has that the asker may throw by hand for this use, or why they may throw none. */
export function realDieFor(offer: Offer, context: Context): number | "not-allowed" | "invalid:face" {
  const { use, effect, against, beneficiary } = offer;
  if (!context.user.rollsByHand || against || !controls(context, beneficiary)) return "not-allowed";
  return effect.die && !use.byHand ? effect.die(offer, context) : "invalid:face";
}

export function checkFace(offer: Offer, context: Context): Verdict {
  const { face } = offer.use;
  if (face === undefined) return undefined;
  const faces = realDieFor(offer, context);
  if (typeof faces === "string") return faces;
  return face > faces ? "invalid:face" : undefined;
}
