import type { Effect } from "../model/effect";
import type { Creature } from "../model/world";
import { maxHpOf } from "../damage/falls";
import { rescueTo } from "./shared/rescue";

/** Level plus Constitution modifier, counted up from 0: at least 1, and never past the maximum. */
function hpOnWaking(fallen: Creature): number {
  const { hp, level, conMod } = fallen.vitals;
  return Math.max(hp?.value ?? 0, Math.min(maxHpOf(fallen), Math.max(1, level + conMod)));
}

/** Wakes someone who is dying or about to die. The payer's other shards are discarded. */
export const wardDeath: Effect = {
  currency: "shard",
  tier: "major",
  on: "self",
  emptiesHand: true,
  ...rescueTo(hpOnWaking, true),
  preview: ({ beneficiary }) => ({ key: "card.wards", values: { hp: hpOnWaking(beneficiary) } }),
  told: ({ amount }) => ({ key: amount === undefined ? "did.wakes" : "did.wardDeath" }),
};
