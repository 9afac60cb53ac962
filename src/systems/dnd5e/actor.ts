import type { Marks } from "../../rules/model/hit-points";
import type { Labelled, Condition, Sheet } from "../../rules/model/world";
import { HP, poolsAt } from "../common/pools";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { markInTurn } from "./downed";
import { hasBorrowedHp, untransformed } from "./transform";
import { uuidOf } from "../../util/uuid";
import { at, countAt, numberAt } from "../../util/unknown";

const DEATH = "system.attributes.death";
const EXHAUSTION = "system.attributes.exhaustion";

/** The conditions that come with having no hit points. No save takes them off. */
const FROM_FALLING = ["unconscious", "incapacitated", "prone"];

export const { hpOf, hpPatch, hpAfter } = poolsAt((pool) => `${HP}.${pool}`);

/** Version 6 lets an effect change how many successes or failures it takes to end the saves. */
export const deathCounters = (
  actor: object,
): Record<"success" | "failure" | "successLimit" | "failureLimit", number> => ({
  success: countAt(actor, `${DEATH}.success`),
  failure: countAt(actor, `${DEATH}.failure`),
  successLimit: countAt(actor, `${DEATH}.threshold.success`) || 3,
  failureLimit: countAt(actor, `${DEATH}.threshold.failure`) || 3,
});

/** A group or a vehicle lacks most of these fields. */
export function vitals(actor: Actor.Implementation): Sheet {
  const { success, failure, ...limits } = deathCounters(actor);
  const details = at(untransformed(actor), "system.details");
  return {
    hp: hpOf(actor),
    max: numberAt(actor, `${HP}.effectiveMax`) ?? countAt(actor, `${HP}.max`),
    floor: true,
    level: countAt(details, "level") || Math.floor(countAt(details, "cr")),
    conScore: numberAt(actor, "system.abilities.con.value") ?? null,
    conMod: countAt(actor, "system.abilities.con.mod"),
    marks: { ...statusState(actor, ["prone", "dead", "stable", "unconscious"]), success, failure },
    stats: { ...limits, borrowedHp: Number(hasBorrowedHp(actor)) },
  };
}

export async function setState(actor: Actor.Implementation, marks: Marks): Promise<void> {
  const counters = Object.entries(marks).filter(([key]) => key === "success" || key === "failure");
  const update = Object.fromEntries(counters.map(([key, to]) => [`${DEATH}.${key}`, to]));
  await markInTurn(actor, () => Promise.all([counters.length > 0 && actor.update(update), setStatuses(actor, marks)]));
}

/** The rules' conditions. Exhaustion is a number, and a save takes off one level. */
export function conditions(actor: Actor.Implementation): Condition[] {
  const types = CONFIG.DND5E.conditionTypes;
  const excluded = ["exhaustion", ...(hpOf(actor)?.value === 0 ? FROM_FALLING : [])];
  const carried = effectConditions(actor, (id) => id in types && !types[id]?.pseudo && !excluded.includes(id));
  const level = countAt(actor, EXHAUSTION);
  const exhaustion: Condition = {
    id: "exhaustion",
    label: types.exhaustion?.name ?? "",
    remove: [{ type: "patch", doc: uuidOf(actor), to: { [EXHAUSTION]: level - 1 }, from: { [EXHAUSTION]: level } }],
  };
  return level ? [...carried, exhaustion] : carried;
}

export function saves(actor: Actor.Implementation): Labelled[] {
  return Object.keys(at(actor.system, "abilities") ?? {}).map((id) => ({
    id,
    label: CONFIG.DND5E.abilities[id]?.label ?? id,
  }));
}
