import { isOpen } from "../../rules/combat/openness";
import { hitsIn } from "../../rules/damage/hits";
import type { Creature, OpenHit, StandingHit, World } from "../../rules/model/world";
import { saved } from "../storage/store";
import { isRolled, latestRolls, OPEN_ROLLS, OWN_LATEST_WITHIN, recentMessages } from "./recent";
import { isOfEarlierSession } from "./roll-notes";

/** How many messages have been posted since the newest of these. One that is gone counts as older than any other. */
export function ageOf(ids: readonly (string | undefined)[]): number {
  const age = recentMessages().findIndex(({ id }) => ids.includes(id ?? ""));
  return age < 0 ? recentMessages().length : age;
}

/** Version 1.1 noted no session, so its hits go by their roll, or else by the combat that they landed in. */
function isOfThisSession(world: World, { session, roll: tie, stamp }: StandingHit): boolean {
  if (session !== undefined) return session >= saved().table.session.number;
  const roll = game.messages.get(tie?.message ?? "");
  return roll ? !isOfEarlierSession(roll) : !!world.encounter(stamp?.combat ?? "");
}

/** Outside an encounter a hit stays open until ten rolls or ten more hits on its victim have come, and the latest for longer. */
function isRecent(age: number, laterHits: number): boolean {
  if (!laterHits && age < OWN_LATEST_WITHIN) return true;
  return laterHits < OPEN_ROLLS && recentMessages().slice(0, age).filter(isRolled).length < OPEN_ROLLS;
}

/** A creature's hits, each with its place in the order of chat. No clock is asked, since every machine has its own. */
export function hitsOf(world: World, { health, fight }: Creature): OpenHit[] {
  const hits = hitsIn(health.list);
  const openRolls = hits.length ? [...latestRolls()] : [];
  return hits.map((hit, i) => {
    const age = ageOf(hit.follows ?? [hit.roll?.message]);
    const current = isOfThisSession(world, hit);
    const encounter = world.encounter(hit.stamp?.combat ?? "") ?? fight?.encounter;
    // However many hits one card has dealt, each is open for as long as the card is.
    const hasOpenRoll = openRolls.some(({ id }) => id === hit.roll?.message);
    const openWithRoll = hasOpenRoll && !encounter;
    const laterHits = hits.length - 1 - i;
    const open = current && (openWithRoll || isOpen(encounter, hit.stamp, isRecent(age, laterHits)));
    return { ...hit, age, current, open };
  });
}
