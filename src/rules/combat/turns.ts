import type { LastingEffect, TurnRef, Table } from "../records";
import type { Encounter, Fight } from "../world";

/**
 * Counts the turns that have begun and ended now that the tracker stands here (S13). A turn begins when the tracker
 * first reaches a fighter in a round, or skips one who is down on its way. With `missed`, nobody was counting, so it
 * is taken to have reached all those before.
 */
export function advance(encounter: Encounter, missed = false): Encounter {
  const { round, turn } = encounter;
  const fighters = encounter.fighters.map((fighter) => ({ ...fighter, clock: { ...fighter.clock } }));
  for (let back = 0; back < fighters.length; back++) {
    const fighter = fighters.at(turn - back);
    const reached = back > turn ? round - 1 : round;
    if (!fighter || fighter.clock.round >= reached || (back && !missed && !fighter.down)) break;
    const { turns } = fighter.clock;
    Object.assign(fighter.clock, { round: reached, ended: turns, turns: turns + 1 });
  }
  fighters.forEach(({ clock }, index) => {
    if (round > clock.round || (round === clock.round && index < turn)) clock.ended = clock.turns;
  });
  return { ...encounter, fighters };
}

export const turnRefOf = ({ id, round, turn, fighters }: Encounter): TurnRef => ({
  combat: id,
  round,
  turn,
  who: (round && fighters[turn]?.id) || "",
});

/** Whether the tracker stands at the stamped turn. */
export function isNow(encounter: Encounter, stamp?: TurnRef): boolean {
  const now = turnRefOf(encounter);
  return stamp?.combat === now.combat && stamp.round === now.round && stamp.who === now.who;
}

/** The extra turns under way, innermost last (S35). */
export const extraTurns = (table: Table, encounter: Encounter): LastingEffect[] =>
  table.lastingEffects.filter(
    (lasting) => lasting.effect === "extraTurn" && !lasting.ended && isNow(encounter, lasting.stamp),
  );

/** The fighter who is acting, an extra turn counted. */
export const acting = (table: Table, encounter: Encounter): string =>
  extraTurns(table, encounter).at(-1)?.fighter ?? turnRefOf(encounter).who;

export const isTurn = (table: Table, { encounter, fighter }: Fight): boolean => acting(table, encounter) === fighter.id;

/** How many of a fighter's turns have begun and ended, extra ones included. */
export function turnsOf(table: Table, { encounter, fighter }: Fight): { turns: number; ended: number } {
  const own = (lasting: LastingEffect): boolean => lasting.effect === "extraTurn" && lasting.fighter === fighter.id;
  const extra = table.lastingEffects.filter(own).length;
  const running = extraTurns(table, encounter).filter(own).length;
  return { turns: fighter.clock.turns + extra, ended: fighter.clock.ended + extra - running };
}

export type Lock = "shard" | "hero";

/** A shard lock lifts when a turn begins (S12), and the lock on immediate actions when one ends (H4). */
export const lockCount = (table: Table, fight: Fight, lock: Lock): number =>
  turnsOf(table, fight)[lock === "shard" ? "turns" : "ended"];

export const isLocked = (table: Table, fight: Fight, lock: Lock): boolean =>
  lockCount(table, fight, lock) <= (fight.fighter.clock[lock] ?? -1);

/** B4. `recent` says that it is among the ten latest; `initiative` stays open however many follow it. */
export function isOpen(
  encounter: Encounter | undefined,
  stamp: TurnRef | undefined,
  recent: boolean,
  initiative = false,
): boolean {
  if (!encounter) return recent;
  const { fighters, turn } = encounter;
  const roundAt = (back: number): number => encounter.round - Number(back > turn);
  // The previous turn is not that of a fighter who is skipped, or who joined the order behind the tracker.
  const hadTurn = (back: number): boolean => {
    const fighter = fighters.at(turn - back);
    return !fighter || (!fighter.down && fighter.clock.round >= roundAt(back));
  };
  let back = 1;
  while (back < fighters.length && !hadTurn(back)) back++;
  const round = roundAt(back);
  if (stamp?.combat !== encounter.id || !stamp.round) return round < 1 && (recent || initiative);
  // The order may have changed since.
  const place = fighters.findIndex(({ id }) => id === stamp.who);
  const previous = (turn - back + fighters.length) % fighters.length;
  return stamp.round > round || (stamp.round === round && (place < 0 ? stamp.turn : place) >= previous);
}
