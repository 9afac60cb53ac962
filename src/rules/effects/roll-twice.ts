import type { Effect } from "../model/effect";
import { planAlreadyInRoll } from "./shared/armed-roll";
import { planChange } from "./shared/change-roll";
import { planNewDie, toldOfTwoDice } from "./shared/new-die";

/** Bought before the roll: the better of two d20s counts on an own roll, the worse on an opponent's. */
export const rollTwice: Effect = {
  currency: "shard",
  tier: "moderate",
  on: "next",
  plan(offer, draft) {
    const noted = planAlreadyInRoll(offer, draft);
    if (noted) return noted;
    if (!offer.roll?.twice) return planNewDie(offer, draft);
    // The system rolled twice the other way, so the two cancel and the first die counts.
    planChange(offer, draft, { type: "first" });
    return {};
  },
  variants: () => [{}, { against: true }],
  preview: ({ use }) => (use.against ? { key: "card.against" } : undefined),
  told: toldOfTwoDice,
};
