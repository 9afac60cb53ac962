import type { Clock, LastingEffect, Table } from "../model/table";
import type { TurnRef } from "../model/places";
import type { Encounter, Fight, Fighter } from "../model/world";

/** Every place that a creature has in the tracker. Most have one; a boss that acts twice a round has two. */
export function placesOf({ encounter, fighter }: Fight): Fighter[] {
  const identityOf = ({ home, creature, id }: Fighter): string => home ?? creature ?? id;
  return encounter.fighters.filter((other) => identityOf(other) === identityOf(fighter));
}

/** The place that lies some turns behind the tracker, and the round in which the tracker came to it. */
export function behind({ fighters, round, turn }: Encounter, steps: number): { fighter?: Fighter; round: number } {
  return { fighter: fighters.at(turn - steps), round: steps > turn ? round - 1 : round };
}

/** Counts a turn on each of the creature's places, so that the count survives the removal of any one of them. */
function beginTurns(fight: Fight, round: number, turns: number): void {
  fight.fighter.clock.round = round;
  for (const { clock } of placesOf(fight)) {
    clock.turns += turns;
    clock.ended = clock.turns - 1;
  }
}

/** Whether the tracker has moved beyond the last turn that began at this place. */
function isPassed({ round, turn, fighters }: Encounter, fighter: Fighter): boolean {
  return round > fighter.clock.round || (round === fighter.clock.round && fighters.indexOf(fighter) < turn);
}

/** Goes back from the tracker, beginning as many turns at each place as `turnsBegun` says, and ends those passed. */
function count(
  stored: Encounter,
  turnsBegun: (fighter: Fighter, round: number, steps: number) => number | "stop",
): Encounter {
  const fighters = stored.fighters.map((fighter) => ({ ...fighter, clock: { ...fighter.clock } }));
  const encounter = { ...stored, fighters };
  for (let steps = 0; steps < fighters.length; steps++) {
    const { fighter, round } = behind(encounter, steps);
    const begun = fighter ? turnsBegun(fighter, round, steps) : "stop";
    if (!fighter || begun === "stop") break;
    if (begun > 0) beginTurns({ encounter, fighter }, round, begun);
  }
  for (const fighter of fighters) {
    const isOver = placesOf({ encounter, fighter }).every((place) => isPassed(encounter, place));
    if (isOver) fighter.clock.ended = fighter.clock.turns;
  }
  return encounter;
}

/** The rounds since a place's last counted turn. Whoever has had none may have joined in this very round. */
const roundsMissed = ({ clock }: Fighter, round: number): number =>
  clock.round ? round - clock.round : Math.min(round, 1);

/**
 * Counts the turns that have begun and ended now that the tracker stands here. A turn begins when the tracker
 * first reaches a place in a round, or skips someone who is down on its way. With `missed`, nobody was counting for a
 * while, so the tracker is taken to have reached every place since the last that was counted.
 */
export const advance = (stored: Encounter, missed = false): Encounter =>
  count(stored, (fighter, round, steps) => {
    if (fighter.clock.round >= round) return "stop";
    if (missed) return roundsMissed(fighter, round);
    return steps === 0 || fighter.down ? 1 : "stop";
  });

/** Brings every count up to the tracker, after some of them were overwritten with older ones. */
export const recount = (stored: Encounter): Encounter => count(stored, roundsMissed);

/** The turn at which the tracker stands. It is nobody's while initiative is being rolled. */
export const turnRefOf = ({ id, round, turn, fighters }: Encounter): TurnRef => ({
  combat: id,
  round,
  turn,
  who: (round && fighters[turn]?.id) || "",
});

/** How many turns have ended for whoever the tracker stands at. Going back to them does not lower it. */
export const endedAtTracker = ({ fighters, turn }: Encounter): number | undefined => fighters[turn]?.clock.ended;

/** Whether the turn in which an effect began is still going on. Once the tracker has moved on it is over, even if it comes back. */
export function isSameTurn(encounter: Encounter, { stamp, endedBefore }: LastingEffect): boolean {
  const [now, ended] = [turnRefOf(encounter), endedAtTracker(encounter)];
  const isThere = stamp?.combat === now.combat && stamp.round === now.round && stamp.who === now.who;
  return isThere && (endedBefore ?? ended) === ended;
}

/** The extra turns under way, innermost last. */
export const extraTurns = (table: Table, encounter: Encounter): LastingEffect[] =>
  table.lastingEffects.filter(
    (lasting) => lasting.effect === "extraTurn" && !lasting.ended && isSameTurn(encounter, lasting),
  );

/** The fighter who is acting, an extra turn counted. */
export const acting = (table: Table, encounter: Encounter): string =>
  extraTurns(table, encounter).at(-1)?.fighter ?? turnRefOf(encounter).who;

/** Whether a creature is acting now, at any of its places or in an extra turn. */
export function isTurn(table: Table, fight: Fight): boolean {
  const actor = acting(table, fight.encounter);
  return placesOf(fight).some(({ id }) => id === actor);
}

/** The extra turns that a creature has taken in this encounter, ended or not. */
export function extraTurnsOf(table: Table, fight: Fight): LastingEffect[] {
  const taken = table.lastingEffects.filter(({ effect }) => effect === "extraTurn");
  return taken.filter(({ fighter }) => placesOf(fight).some(({ id }) => id === fighter));
}

/** How many of a creature's turns have begun and ended, extra ones included. */
export function turnsOf(table: Table, fight: Fight): Pick<Clock, "turns" | "ended"> {
  const { clock } = fight.fighter;
  const extra = extraTurnsOf(table, fight);
  const running = extraTurns(table, fight.encounter).filter((turn) => extra.includes(turn));
  return { turns: clock.turns + extra.length, ended: clock.ended + extra.length - running.length };
}

export type Lock = "shard" | "hero";

/** A shard lock lifts when a turn begins, and the lock on immediate actions when one ends. */
export const lockCount = (table: Table, fight: Fight, lock: Lock): number =>
  turnsOf(table, fight)[lock === "shard" ? "turns" : "ended"];

/** A lock is the count of turns at which it was set, and holds until the count passes that. */
export const isLocked = (table: Table, fight: Fight, lock: Lock): boolean =>
  placesOf(fight).some((fighter) => lockCount(table, { ...fight, fighter }, lock) <= (fighter.clock[lock] ?? -1));
