import type { LifeState } from "../../rules/ledger/writes";
import type { Choice, Condition, Vitals } from "../../rules/world";
import { HP, poolsAt } from "../common/pools";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { at, countAt, numberAt, stringAt } from "../../util/unknown";

const DEATH = "system.attributes.death";
const EXHAUSTION = "system.attributes.exhaustion";

export const { hpOf, hpPatch, hpAfter } = poolsAt((pool) => `${HP}.${pool}`);

export const deathCounters = (actor: object): Record<"success" | "failure", number> => ({
  success: countAt(actor, `${DEATH}.success`),
  failure: countAt(actor, `${DEATH}.failure`),
});

/** The system sets no status from hit points or death saves, so being down is read from those as well. */
export function vitals(actor: Actor.Implementation): Vitals {
  const hp = hpOf(actor);
  const max = numberAt(actor, `${HP}.effectiveMax`) ?? countAt(actor, `${HP}.max`);
  const statuses = statusState(actor, ["dead", "stable", "unconscious"]);
  const counters = deathCounters(actor);
  const down = counters.failure > 2 ? "dead" : statuses.stable ? "stable" : "dying";
  const awake = { dead: 0, stable: 0, unconscious: 0, success: 0, failure: 0 };
  // Falling unconscious brings `prone` with it. Setting that first lets an undo take it off again.
  const fall = actor.statuses.has("prone") ? undefined : { prone: 1 };
  return {
    hp,
    max,
    floor: true,
    level: countAt(actor, "system.details.level") || Math.floor(countAt(actor, "system.details.cr")),
    conScore: numberAt(actor, "system.abilities.con.value") ?? null,
    conMod: countAt(actor, "system.abilities.con.mod"),
    life: statuses.dead ? "dead" : hp?.value === 0 ? down : "up",
    lethal: hp ? hp.value + hp.temp + max : undefined,
    states: {
      now: { ...statuses, ...counters },
      awake,
      stable: { ...fall, ...awake, stable: 1, unconscious: 1 },
      dying: { dead: 0, failure: Math.min(2, counters.failure) },
    },
  };
}

export async function setState(actor: Actor.Implementation, state: LifeState): Promise<void> {
  const counters = Object.entries(state).filter(([key]) => key === "success" || key === "failure");
  if (counters.length) await actor.update(Object.fromEntries(counters.map(([key, to]) => [`${DEATH}.${key}`, to])));
  await setStatuses(actor, state);
}

/** The rules' conditions. Exhaustion is a number, and a save takes off one level. */
export function conditions(actor: Actor.Implementation): Condition[] {
  const types = at(CONFIG, "DND5E.conditionTypes");
  const carried = effectConditions(actor, (id) => id !== "exhaustion" && !!at(types, id) && !at(types, `${id}.pseudo`));
  const level = countAt(actor, EXHAUSTION);
  const exhaustion: Condition = {
    id: "exhaustion",
    label: stringAt(types, "exhaustion.name") ?? "",
    remove: [{ type: "patch", doc: actor.uuid, to: { [EXHAUSTION]: level - 1 }, from: { [EXHAUSTION]: level } }],
  };
  return level ? [...carried, exhaustion] : carried;
}

export const saves = (actor: Actor.Implementation): Choice[] =>
  Object.keys(at(actor, "system.abilities") ?? {}).map((id) => ({
    id,
    label: stringAt(CONFIG, `DND5E.abilities.${id}.label`) ?? id,
  }));
