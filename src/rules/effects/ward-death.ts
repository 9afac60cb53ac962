import { handOf } from "../pouch/pouch";
import { size } from "../model/shards";
import type { Vitals } from "../model/world";
import type { Effect } from "../model/effect";
import { checkFalling, planRescue } from "./shared/rescue";

/** Level plus Constitution modifier, counted up from 0: at least 1, and never past the maximum. */
const hpOnWaking = ({ hp, level, conMod, max }: Vitals): number =>
  Math.max(hp?.value ?? 0, Math.min(max, Math.max(1, level + conMod)));

/** Wakes someone who is dying or about to die. The payer's other shards are discarded. */
export const wardDeath: Effect = {
  currency: "shard",
  tier: "major",
  on: "self",
  rescues: true,
  emptiesHand: true,
  check: checkFalling,
  plan: ({ beneficiary }, draft) =>
    planRescue(draft, beneficiary, hpOnWaking(beneficiary.vitals), beneficiary.vitals.states.awake),
  preview: ({ beneficiary, holder }, { table }) => ({
    key: "card.wards",
    values: { hp: hpOnWaking(beneficiary.vitals) },
    count: size(handOf(table, holder.id)),
  }),
  told: ({ amount }) => ({ key: amount === undefined ? "did.wakes" : "did.wardDeath" }),
};
