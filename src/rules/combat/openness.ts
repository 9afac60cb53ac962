import type { Table } from "../model/table";
import type { TurnRef } from "../model/places";
import type { Encounter } from "../model/world";
import { behind } from "./turns";

/** The number of the session that a roll or a hit belongs to. Between sessions it is the one to come. */
export const sessionOfPlay = ({ session }: Table): number => session.number + (session.open ? 0 : 1);

/** The turn before the present one. Those who are down, or who joined the order behind the tracker, had none. */
function previousTurn(encounter: Encounter): { round: number; place: number } {
  const { fighters, turn } = encounter;
  const hadTurn = ({ fighter, round }: ReturnType<typeof behind>): boolean =>
    !fighter || (!fighter.down && fighter.clock.round >= round);
  let steps = 1;
  while (steps < fighters.length && !hadTurn(behind(encounter, steps))) steps++;
  return { round: behind(encounter, steps).round, place: (turn - steps + fighters.length) % fighters.length };
}

/** Whether the encounter's first turn has not ended yet. */
const isJustBeginning = (encounter: Encounter): boolean => previousTurn(encounter).round < 1;

function isThisTurnOrTheLast(encounter: Encounter, { round, turn, who }: TurnRef): boolean {
  const previous = previousTurn(encounter);
  if (round !== previous.round) return round > previous.round;
  // The order may have changed since, so a turn goes by its combatant, and by its place only if they are gone.
  const place = encounter.fighters.findIndex(({ id }) => id === who);
  return (place < 0 ? turn : place) >= previous.place;
}

/**
 * Whether effects can still be used on a roll or a hit that was made in the turn `made`. Outside an encounter
 * that is so while it is `recent`. What came before an encounter, and its initiative, stay open through its first turn.
 */
export function isOpen(
  encounter: Encounter | undefined,
  made: TurnRef | undefined,
  recent: boolean,
  initiative = false,
): boolean {
  if (!encounter) return recent;
  if (made?.combat === encounter.id && made.round > 0) return isThisTurnOrTheLast(encounter, made);
  return isJustBeginning(encounter) && (recent || initiative);
}
