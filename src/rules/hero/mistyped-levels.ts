/**
 * A level that leapt ahead, fell back, and now climbs through what it had skipped was most likely a typo. What happened
 * during the leap is then moved back to before it, so that it costs no later milestone.
 */
import type { Table } from "../model/table";
import type { Creature } from "../model/world";
import type { HeroEvent, WriteOf } from "../model/writes";
import { basisOf, eventsOf, heroWrite } from "./hero";
import { heroAfter, levelOfMilestone, overdrafts, type Basis } from "./points";

type Dated = Extract<HeroEvent, { type: "burn" | "award" | "tier" }>;

/** A record with one event moved back to `at` milestones. An award still leaves the points that the GM typed. */
function movedBack(events: HeroEvent[], event: Dated, at: number, basis: Basis): HeroEvent[] {
  const place = events.indexOf(event);
  if (event.type !== "award") return events.with(place, { ...event, at });
  const level = levelOfMilestone(basis.rules, at);
  const ownedAfter = (award: HeroEvent): number =>
    heroAfter([...events.slice(0, place), award], { ...basis, level }).owned;
  return events.with(place, { ...event, at, points: ownedAfter(event) - ownedAfter({ ...event, at, points: 0 }) });
}

/**
 * The write that is due as a character goes `from` so many milestones `to` more, if any is. None is if the leap's own
 * points were burned: those milestones have paid, and must not pay again.
 */
export function redatings(table: Table, creature: Creature, from: number, to: number): WriteOf<"hero">[] {
  const events = eventsOf(creature);
  const duringLeap = events
    .slice(events.findLastIndex(({ type }) => type === "rules") + 1)
    .filter((event) => event.type === "burn" || event.type === "award" || event.type === "tier")
    .filter((event) => (event.from ?? event.at) <= from && from < to && to < event.at);
  if (!duringLeap.length) return [];
  const basis = basisOf(table, creature);
  const redated = duringLeap.reduce((record, event) => movedBack(record, event, from, basis), events);
  const atLeap = { ...basis, level: levelOfMilestone(basis.rules, Math.max(...duringLeap.map(({ at }) => at))) };
  if (overdrafts(redated, basis) > overdrafts(events, atLeap)) return [];
  const moved = redated.filter((event) => !events.includes(event));
  return [heroWrite(creature, moved, duringLeap)];
}
