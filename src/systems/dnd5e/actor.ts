import type { Marks } from "../../rules/model/hit-points";
import type { Labelled, Condition, Sheet } from "../../rules/model/world";
import { HP, poolsAt } from "../common/pools";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { systemOf } from "./actor-data";
import { markInTurn } from "./downed";
import { hasBorrowedHp } from "./transform";
import { uuidOf } from "../../util/uuid";
import { at } from "../../util/unknown";

const DEATH = "system.attributes.death";
const EXHAUSTION = "system.attributes.exhaustion";

/** The conditions that come with having no hit points. No save takes them off. */
const FROM_FALLING = ["unconscious", "incapacitated", "prone"];

export const { hpOf, hpPatch, hpAfter } = poolsAt((pool) => `${HP}.${pool}`);

export function vitals(actor: Actor.Implementation): Sheet {
  const { abilities, attributes, details } = systemOf(actor);
  const { success, failure, successLimit, failureLimit } = attributes.death;
  return {
    hp: hpOf(actor),
    max: attributes.hp.effectiveMax ?? attributes.hp.max,
    floor: true,
    level: details.level || Math.floor(details.cr),
    conScore: abilities.con.value ?? null,
    conMod: abilities.con.mod,
    marks: { ...statusState(actor, ["prone", "dead", "stable", "unconscious"]), success, failure },
    stats: { successLimit, failureLimit, borrowedHp: Number(hasBorrowedHp(actor)) },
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
  const level = systemOf(actor).attributes.exhaustion;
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
