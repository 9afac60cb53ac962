/** An actor as dnd5e prepares it. A group or a vehicle lacks most of these fields. */
import { countAt, numberAt } from "../../util/unknown";

interface SystemData {
  abilities: { con: { value?: number; mod: number } };
  attributes: { hp: { max: number; effectiveMax?: number }; death: DeathCounters; exhaustion: number };
  details: { level: number; cr: number };
}

export const systemOf = ({ system }: { system: unknown }): SystemData => ({
  abilities: { con: { value: numberAt(system, "abilities.con.value"), mod: countAt(system, "abilities.con.mod") } },
  attributes: {
    hp: { max: countAt(system, "attributes.hp.max"), effectiveMax: numberAt(system, "attributes.hp.effectiveMax") },
    death: deathCounters({ system }),
    exhaustion: countAt(system, "attributes.exhaustion"),
  },
  details: { level: countAt(system, "details.level"), cr: countAt(system, "details.cr") },
});

interface DeathCounters {
  success: number;
  failure: number;
  /** How many of each end the saves. */
  successLimit: number;
  failureLimit: number;
}

/** Version 6 lets an effect change how many successes or failures it takes. */
export const deathCounters = ({ system }: { system: unknown }): DeathCounters => ({
  success: countAt(system, "attributes.death.success"),
  failure: countAt(system, "attributes.death.failure"),
  successLimit: countAt(system, "attributes.death.threshold.success") || 3,
  failureLimit: countAt(system, "attributes.death.threshold.failure") || 3,
});
