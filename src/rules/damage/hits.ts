/** Finds things in a creature's list: its hits, and which of them belong to a roll. */
import type { HpList, Pool } from "../model/hit-points";
import type { RollRef } from "../model/places";
import type { Creature, OpenHit, StandingHit } from "../model/world";
import { blowOf } from "./play";

/** The hits that the system has not taken back, each as it now stands, oldest first. */
export const hitsIn = ({ items }: HpList): StandingHit[] =>
  items.flatMap((item, place) => {
    if (item.type !== "hit" || item.reverted) return [];
    const rescue = items.slice(place).find(({ type }) => type === "rescue");
    return { ...item, ...blowOf(item), rescue: rescue?.id };
  });

/** The pools that ordinary damage takes from, where not all of them. Room for nonlethal damage is passed by. */
export const usualPools = ({ vitals }: Creature): Pool[] | undefined =>
  vitals.nonlethal === undefined ? undefined : ["temp", "value"];

export const isSameRoll = (roll: RollRef, other?: RollRef): boolean =>
  other?.message === roll.message && other.index === roll.index;

export const refTo = ({ message, index }: RollRef): RollRef => ({ message, index });

export const tiedHits = ({ hits }: Creature, roll: RollRef): OpenHit[] =>
  hits.filter((hit) => isSameRoll(roll, hit.roll));

/** Whether an entry or a message is behind an item that has been dropped for room. */
export const hasForgotten = ({ health }: Creature, id: string): boolean => !!health.list.forgotten?.includes(id);
