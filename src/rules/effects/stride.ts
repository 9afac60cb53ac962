import type { Effect } from "../model/effect";
import { forThisTurn, isOffTurn, planInterruption } from "./shared/interruption";

/** A Step or Stride now: out of the range of an opponent's action, or after one who is leaving. */
export const stride: Effect = {
  currency: "shard",
  tier: "moderate",
  on: "self",
  announced: true,
  answersAttack: true,
  moves: "speed",
  needsAwake: true,
  plan(offer, draft) {
    const interrupts = isOffTurn(draft, offer.beneficiary) || !!(offer.roll ?? offer.damage);
    return planInterruption(offer, draft, offer.use.mode ?? (interrupts ? "interrupt" : undefined));
  },
  duration: forThisTurn,
  variants: ({ beneficiary }, context) => [
    isOffTurn(context, beneficiary) ? { mode: "interrupt" } : {},
    { mode: "follow" },
  ],
  preview: ({ use }) => use.mode && { key: `card.${use.mode}` },
  told: ({ mode }) => (mode ? { key: `did.${mode}` } : undefined),
};
