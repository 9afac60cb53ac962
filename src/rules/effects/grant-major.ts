import { alliesOf } from "../sides";
import type { Effect } from "../model/effect";
import { lastingEffectFor } from "./shared/interruption";

/** The beneficiary and every ally each get one free Major effect, to use in this turn or in their own next one. */
export const grantMajor: Effect = {
  currency: "shard",
  tier: "miraculous",
  on: "self",
  announced: true,
  grants: true,
  plan({ beneficiary, use }, draft) {
    for (const creature of [beneficiary, ...alliesOf(draft, beneficiary)]) {
      draft.table.lastingEffects.push(lastingEffectFor(draft, use.effect, creature));
    }
    return {};
  },
  duration({ turns }, { sameTurn, ownTurn, begun, ended }) {
    const nextTurnHasBegun = begun !== turns;
    if (!nextTurnHasBegun) return sameTurn ? "on" : "waiting";
    if (ended > turns) return "over";
    return ownTurn ? "on" : "waiting";
  },
  told: () => ({ key: "did.grantMajor" }),
};
