import { type Hp, type LifeState, NO_HP } from "../../rules/model/writes";
import type { Vitals } from "../../rules/model/world";
import { at } from "../../util/unknown";
import { HP, poolsAt } from "../common/pools";
import { setStatuses } from "../common/statuses";
import { isOutCold, setCondition } from "./conditions";
import { creatureOf } from "./data";
import { BY_DEATH_EFFECT, massiveDamageOf, setSlain, slainOf } from "./instant-death";

/** Where each pool is kept. Stamina, of the variant rule, goes after temporary hit points. */
export const POOLS = { value: `${HP}.value`, temp: `${HP}.temp`, buffer: `${HP}.sp.value` };

const MOST_WOUNDED = 3;

const pools = poolsAt((pool) => POOLS[pool]);

export const { hpPatch } = pools;

/** Whether a creature that has hit points at all has none left. */
export const isDown = (actor: Actor.Implementation): boolean =>
  creatureOf(actor).system.attributes.hp.max > 0 && (pools.hpOf(actor)?.value ?? 0) <= 0;

export function hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined {
  // An effect that ends takes its temporary hit points with it, and deletes the record of their source. That is no hit.
  const keys = Object.keys(at(changes, HP) ?? {});
  const expired = !keys.includes("value") && keys.some((key) => /tempsource$/i.test(key));
  return expired ? undefined : pools.hpAfter(actor, changes);
}

/** The system adds no condition when a creature drops, so the rules for dying are applied here. */
function lifeOf(actor: Actor.Implementation): Vitals["life"] {
  const { type, system } = creatureOf(actor);
  const { dying, wounded } = system.attributes;
  const down = isDown(actor);
  if (actor.statuses.has("dead") || (down && slainOf(actor))) return "dead";
  // Doomed has already been taken off the maximum.
  if (dying.value) return dying.value >= dying.max ? "dead" : "dying";
  if (!down) return "up";
  if (isOutCold(actor)) return "stable";
  // Whoever has just dropped is about to be Dying 1, plus their Wounded value.
  return type === "npc" || wounded.value + 1 >= dying.max ? "dead" : "dying";
}

function statesOf(actor: Actor.Implementation, life: Vitals["life"]): Vitals["states"] {
  const { dying, wounded } = creatureOf(actor).system.attributes;
  // Whoever stops dying is wounded once more.
  const gainsWound = (life === "dying" || life === "dead") && wounded.value < MOST_WOUNDED;
  const alive = { dead: 0, slain: 0 };
  const rescued = { ...alive, dying: 0, wounded: wounded.value + Number(gainsWound) };
  return {
    now: {
      dying: dying.value,
      wounded: wounded.value,
      unconscious: Number(isOutCold(actor)),
      dead: Number(actor.statuses.has("dead")),
      slain: slainOf(actor),
    },
    awake: { ...rescued, unconscious: 0 },
    stable: { ...rescued, unconscious: 1 },
    dying: { ...alive, dying: dying.value || wounded.value + 1 },
  };
}

export function vitals(actor: Actor.Implementation): Vitals {
  const { attributes, details, abilities } = creatureOf(actor).system;
  const hp = pools.hpOf(actor) ?? NO_HP;
  const life = lifeOf(actor);
  return {
    hp: attributes.hp.max ? hp : null,
    max: attributes.hp.max - attributes.hp.unrecoverable,
    floor: true,
    level: details.level.value,
    conScore: null,
    conMod: abilities.con.mod,
    life,
    deathEffect: life === "dead" && slainOf(actor) === BY_DEATH_EFFECT,
    lethal: Math.max(massiveDamageOf(actor), hp.value + hp.temp + hp.buffer),
    states: statesOf(actor, life),
  };
}

export async function setState(actor: Actor.Implementation, state: LifeState): Promise<void> {
  const { slain, dead } = state;
  const set = async (slug: string): Promise<unknown> =>
    state[slug] !== undefined && setCondition(actor, slug, state[slug]);
  await Promise.all([
    // Dying goes first, since the Unconscious that it grants comes and goes with it, and ending it can add Wounded.
    set("dying").then(() => Promise.all([set("wounded"), set("unconscious")])),
    slain !== undefined && setSlain(actor, slain),
    dead !== undefined && setStatuses(actor, { dead }),
  ]);
}
