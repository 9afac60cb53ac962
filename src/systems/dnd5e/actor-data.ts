/** An actor as dnd5e prepares it. A group or a vehicle lacks most of these fields. */
import * as v from "valibot";
import { count, listOf, maybeNumber, maybeText, shape, truthy } from "../common/shape";

const counters = { success: count, failure: count };

const SystemData = shape({
  abilities: shape({ con: shape({ value: maybeNumber, mod: count }) }),
  attributes: shape({
    hp: shape({ max: count, effectiveMax: maybeNumber }),
    /** Version 6 lets an effect change how many successes or failures it takes. */
    death: shape({ ...counters, threshold: shape(counters) }),
    exhaustion: count,
  }),
  details: shape({ level: count, cr: count }),
});

export const systemOf = (actor: { system: unknown }): v.InferOutput<typeof SystemData> =>
  v.parse(SystemData, actor.system);

const Flags = shape({
  dnd5e: shape({
    isPolymorphed: truthy,
    originalActor: maybeText,
    transformOptions: shape({ keep: listOf(v.string()) }),
  }),
  /** Each holds the id of the character's latest hit at the time, so the next hit ends it without a write. */
  "fate-shards": shape({ fall: shape({ survived: maybeText, stabilised: maybeText }) }),
});

export const flagsOf = (actor: { flags?: unknown }): v.InferOutput<typeof Flags> => v.parse(Flags, actor.flags);

interface DeathCounters {
  success: number;
  failure: number;
  /** How many of each end the saves. */
  successLimit: number;
  failureLimit: number;
}

export function deathCounters(actor: { system: unknown }): DeathCounters {
  const { success, failure, threshold } = systemOf(actor).attributes.death;
  return { success, failure, successLimit: threshold.success || 3, failureLimit: threshold.failure || 3 };
}
