import type { LifeState } from "../../rules/model/writes";
import type { Choice, Condition, Vitals } from "../../rules/model/world";
import { HP, poolsAt } from "../common/pools";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { deathCounters, systemOf } from "./actor-data";
import { fallOf, fallPatch } from "./fall";
import { hasBorrowedHp } from "./transform";
import { uuidOf } from "../../util/uuid";
import { at } from "../../util/unknown";

export const DEATH = "system.attributes.death";
const EXHAUSTION = "system.attributes.exhaustion";

/** The conditions that come with having no hit points. No save takes them off. */
const FROM_FALLING = ["unconscious", "incapacitated", "prone"];

export const { hpOf, hpPatch, hpAfter } = poolsAt((pool) => `${HP}.${pool}`);

/** The states that a rescue or a smaller hit would leave. */
function goalStates(actor: Actor.Implementation): Omit<Vitals["states"], "now"> {
  const { failure, failureLimit } = deathCounters(actor);
  const alive = { dead: 0, slain: 0, stabilised: 0 };
  const awake = { ...alive, stable: 0, unconscious: 0, success: 0, failure: 0 };
  // Falling unconscious brings `prone` with it. Setting that first lets an undo take it off again.
  const prone = actor.statuses.has("prone") ? undefined : { prone: 1 };
  return {
    awake,
    stable: { ...prone, ...awake, stable: 1, stabilised: 1, unconscious: 1 },
    dying: { ...alive, failure: Math.min(failureLimit - 1, failure) },
  };
}

export function vitals(actor: Actor.Implementation): Vitals {
  const { abilities, attributes, details } = systemOf(actor);
  const hp = hpOf(actor);
  const max = attributes.hp.effectiveMax ?? attributes.hp.max;
  const statuses = statusState(actor, ["dead", "stable", "unconscious"]);
  const { success, failure } = attributes.death;
  const hasFallen = hp?.value === 0 && !hasBorrowedHp(actor);
  const { life, ...fall } = hasFallen ? fallOf(actor) : ({ life: "up", slain: 0, stabilised: 0 } as const);
  return {
    hp,
    max,
    floor: true,
    level: details.level || Math.floor(details.cr),
    conScore: abilities.con.value ?? null,
    conMod: abilities.con.mod,
    life: statuses.dead ? "dead" : life,
    lethal: hp && !hasBorrowedHp(actor) ? hp.value + hp.temp + max : undefined,
    states: { now: { ...statuses, ...fall, success, failure }, ...goalStates(actor) },
  };
}

export async function setState(actor: Actor.Implementation, state: LifeState): Promise<void> {
  const counters = Object.entries(state).filter(([key]) => key === "success" || key === "failure");
  const update = {
    ...Object.fromEntries(counters.map(([key, to]) => [`${DEATH}.${key}`, to])),
    ...fallPatch(actor, state),
  };
  await Promise.all([Object.keys(update).length > 0 && actor.update(update), setStatuses(actor, state)]);
}

/** The rules' conditions. Exhaustion is a number, and a save takes off one level. */
export function conditions(actor: Actor.Implementation): Condition[] {
  const types = CONFIG.DND5E.conditionTypes;
  const excluded = ["exhaustion", ...(hpOf(actor)?.value === 0 ? FROM_FALLING : [])];
  const carried = effectConditions(actor, (id) => id in types && !types[id]?.pseudo && !excluded.includes(id));
  const level = systemOf(actor).attributes.exhaustion;
  const exhaustion: Condition = {
    id: "exhaustion",
    label: types.exhaustion?.name ?? "",
    remove: [{ type: "patch", doc: uuidOf(actor), to: { [EXHAUSTION]: level - 1 }, from: { [EXHAUSTION]: level } }],
  };
  return level ? [...carried, exhaustion] : carried;
}

export function saves(actor: Actor.Implementation): Choice[] {
  return Object.keys(at(actor.system, "abilities") ?? {}).map((id) => ({
    id,
    label: CONFIG.DND5E.abilities[id]?.label ?? id,
  }));
}
