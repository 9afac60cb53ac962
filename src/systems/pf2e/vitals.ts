import { type Hp, type Marks, NO_HP } from "../../rules/model/hit-points";
import type { Sheet } from "../../rules/model/world";
import { at, countAt } from "../../util/unknown";
import { HP, poolsAt } from "../common/pools";
import { setStatuses } from "../common/statuses";
import { isOutCold, setCondition } from "./conditions";
import { asSystemActor } from "./data";

/** Where each pool is kept. Stamina, of the variant rule, goes after temporary hit points. */
export const POOL_PATHS = { value: `${HP}.value`, temp: `${HP}.temp`, buffer: `${HP}.sp.value` };

const pools = poolsAt((pool) => POOL_PATHS[pool]);

export const { hpPatch } = pools;

/** Whether a creature that has hit points at all has none left. */
export const isDown = (actor: Actor.Implementation): boolean =>
  countAt(actor, `${HP}.max`) > 0 && (pools.hpOf(actor)?.value ?? 0) <= 0;

export function hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined {
  // An effect that ends takes its temporary hit points with it, and deletes the record of their source. That is no hit.
  const keys = Object.keys(at(changes, HP) ?? {});
  const expired = !keys.includes("value") && keys.some((key) => /tempsource$/i.test(key));
  return expired ? undefined : pools.hpAfter(actor, changes);
}

/** Hazards, loot and familiars lack many of these fields. */
export function vitals(actor: Actor.Implementation): Sheet {
  const attribute = (path: string): number => countAt(actor, `system.attributes.${path}`);
  const [max, maxBuffer, dying] = [attribute("hp.max"), attribute("hp.sp.max"), attribute("dying.value")];
  const type: string = actor.type;
  return {
    hp: max ? (pools.hpOf(actor) ?? NO_HP) : null,
    max: max - attribute("hp.unrecoverable"),
    maxBuffer,
    floor: true,
    level: countAt(actor, "system.details.level.value"),
    conScore: null,
    conMod: countAt(actor, "system.abilities.con.mod"),
    marks: {
      dying,
      wounded: attribute("wounded.value"),
      unconscious: Number(!dying && isOutCold(actor)),
      prone: Number(asSystemActor(actor).hasCondition("prone")),
      dead: Number(actor.statuses.has("dead")),
    },
    // Doomed has already been taken off the most Dying that a creature can have.
    stats: {
      deadAt: attribute("dying.max"),
      massive: 2 * (max + maxBuffer),
      npc: Number(type !== "character" && type !== "familiar"),
    },
  };
}

export async function setState(actor: Actor.Implementation, marks: Marks): Promise<void> {
  const { dead, dying, wounded, prone } = marks;
  // Dying hides any other Unconscious, which must not outlast it.
  const { unconscious = dying === 0 ? 0 : undefined } = marks;
  const set = async (slug: string, value?: number): Promise<unknown> =>
    value !== undefined && setCondition(actor, slug, value);
  const setConditions = async (): Promise<void> => {
    // Each of these grants the next, or leaves it behind.
    await set("dying", dying);
    await Promise.all([set("wounded", wounded), set("unconscious", unconscious).then(() => set("prone", prone))]);
  };
  await Promise.all([setConditions(), dead !== undefined && setStatuses(actor, { dead })]);
}
