import { type Hp, type LifeState, NO_HP } from "../../rules/ledger/writes";
import type { Condition, Vitals } from "../../rules/world";
import { HP, poolsAt } from "../common/pools";
import { carriedBy, setStatuses } from "../common/statuses";
import { at, callAt, countAt } from "../../util/unknown";
import { flagAt } from "./flags";

/** Where each pool is kept. Stamina, of the variant rule, goes after temporary hit points. */
export const POOLS = { value: `${HP}.value`, temp: `${HP}.temp`, buffer: `${HP}.sp.value` };

const pools = poolsAt((pool) => POOLS[pool]);

export const { hpPatch } = pools;

export function hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined {
  // An effect that ends takes its temporary hit points, and the record of their source, which Foundry 13 spells `-=`.
  const keys = Object.keys(at(changes, HP) ?? {});
  const expired = !keys.includes("value") && keys.some((key) => /tempsource$/i.test(key));
  return expired ? undefined : pools.hpAfter(actor, changes);
}

/** Conditions that stand by themselves. A granted one, as Dying grants Unconscious, goes with what granted it. */
const ownConditions = (actor: Actor.Implementation, slugs: RegExp): Item[] =>
  actor.items.filter(
    (item) => at(item, "type") === "condition" && !flagAt(item, "grantedBy") && slugs.test(String(at(item, "slug"))),
  );

/** What `retrySave` can shake off. Dying and its marks are not caused by anything that one saves against. */
export const conditions = (actor: Actor.Implementation): Condition[] =>
  ownConditions(actor, /^(?!dying|wounded)/).map((item) => carriedBy(actor, item, item.name));

export function vitals(actor: Actor.Implementation): Vitals {
  const read = (path: string): number => countAt(actor, `system.${path}`);
  const max = read("attributes.hp.max");
  const hp = pools.hpOf(actor) ?? NO_HP;
  const dying = read("attributes.dying.value");
  const wounded = read("attributes.wounded.value");
  const unconscious = Number(ownConditions(actor, /^unconscious/).length > 0);
  const dead = Number(actor.statuses.has("dead"));

  // Damage adds no condition, so a character who has just dropped has none yet. The system takes that for death.
  const dropped = max > 0 && hp.value <= 0;
  let life: Vitals["life"] = "up";
  if (dead || (dying && dying >= read("attributes.dying.max"))) life = "dead";
  else if (dying) life = "dying";
  else if (dropped) life = unconscious ? "stable" : at(actor, "type") === "npc" ? "dead" : "dying";

  // Whoever stops dying is wounded once more (S32).
  const woundedAfter = life === "dying" || life === "dead" ? Math.min(wounded + 1, 3) : wounded;
  const saved = { dying: 0, wounded: Math.max(wounded, woundedAfter), dead: 0 };
  return {
    hp: max ? hp : null,
    max: max - read("attributes.hp.unrecoverable"),
    floor: true,
    level: read("details.level.value"),
    conScore: null,
    conMod: read("abilities.con.mod"),
    life,
    lethal: Math.max(2 * (max + read("attributes.hp.sp.max")), hp.value + hp.temp + hp.buffer),
    states: {
      now: { dying, wounded, unconscious, dead },
      awake: { ...saved, unconscious: 0 },
      stable: { ...saved, unconscious: 1 },
      dying: { dying: dying || wounded + 1, dead: 0 },
    },
  };
}

export async function setState(actor: Actor.Implementation, state: LifeState): Promise<void> {
  // Dying goes first: while it grants Unconscious, the system adds no second one.
  for (const slug of ["dying", "wounded", "unconscious"]) {
    const value = state[slug];
    if (value === undefined) continue;
    const items = ownConditions(actor, new RegExp(`^${slug}`));
    if (value && !items.length) await callAt(actor, "increaseCondition", slug, { value });
    for (const item of items) {
      if (!value) await item.delete();
      else if (at(item, "system.value.value")) await callAt(item, "update", { "system.value.value": value });
    }
  }
  if (state.dead !== undefined) await setStatuses(actor, { dead: state.dead });
}
