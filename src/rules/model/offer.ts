import * as v from "valibot";
import type { Verdict } from "./context";
import type { Effect } from "./effect";
import { effect } from "./effect-ids";
import { armedKind, few, flag, id, maybeId, rollIndex, text, tier, whole } from "./fields";
import type { Forecast } from "./hit-points";
import type { LastingEffect, Who } from "./table";
import type { Tier } from "./shards";
import type { Creature, D20Roll, DamageRoll } from "./world";

/** A request to use an effect. */
export const Use = v.strictObject({
  type: v.literal("use"),
  actor: id,
  effect,
  message: maybeId,
  roll: rollIndex,
  hit: maybeId,
  ally: maybeId,
  against: flag,
  kind: armedKind,
  pay: v.optional(few(tier)),
  narration: v.optional(text),
  byHand: flag,
  face: v.optional(whole(1000, 1)),
  mode: v.optional(v.picklist(["interrupt", "follow"])),
  condition: maybeId,
  save: maybeId,
  dc: v.optional(whole(1000)),
});
export type Use = v.InferOutput<typeof Use>;

/** A use, worked out as far as it can be without chance. */
export interface Offer {
  use: Use;
  effect: Effect;
  payer: Creature;
  /** Whose hand pays. */
  holder: Who;
  /** The payer, or the ally whom they help. */
  beneficiary: Creature;
  pay: Tier[];
  /** Every payment that would do, cheapest first. */
  ways: Tier[][];
  /** The free effect that pays for it. */
  grant?: LastingEffect;
  roll?: D20Roll;
  /** The roll is an opponent's. */
  against?: boolean;
  damage?: DamageRoll;
  hit?: Creature["hits"][number];
  /** Where it would leave its beneficiary, for an effect on hit points. Damage that is still to land is counted in. */
  leaves?: Forecast;
  /** A natural 1 or 20 binds it. Where the payer cannot see that die, nothing on their screen may depend on this. */
  predestined?: "seen" | "hidden";
  /** The armed effect that is being paid for. */
  armed?: string;
  refusal?: Verdict;
}
