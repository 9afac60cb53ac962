import { Clock } from "../../rules/records";
import { advance } from "../../rules/combat/turns";
import type { Encounter } from "../../rules/world";
import { adapter, flagPath, TAB } from "../documents";
import { formatOf } from "../storage/migrations";
import { intact, readFlag } from "../storage/problems";
import { MODULE_ID } from "../../util/module-id";
type Fighter = Combatant.Implementation;

const NEW_CLOCK: Clock = { format: 1, round: 0, turns: 0, ended: 0, shard: null, hero: null };

export const clockOf = (combatant: object): Clock | "damaged" => readFlag(combatant, "clock", Clock) ?? NEW_CLOCK;

/** The character behind a player's unlinked token; any other actor stands for itself. */
export function homeOf(actor: Actor.Implementation): Actor.Implementation {
  const base = actor.isToken ? game.actors.get(actor.id ?? "") : undefined;
  return base?.hasPlayerOwner && adapter().isHero(base) ? base : actor;
}

/** Where the tracker stands. */
interface Position {
  combat: Combat.Implementation;
  round: number;
  turn: number;
  order: Fighter[];
}

export const positionOf = (combat: Combat.Implementation): Position => ({
  combat,
  round: combat.round,
  turn: combat.turn ?? 0,
  order: [...combat.turns],
});

/** An encounter with its clocks as they are stored. */
export const storedEncounter = ({ combat, round, turn, order }: Position): Encounter => ({
  id: combat.id ?? "",
  round,
  turn,
  fighters: order.map((combatant) => ({
    id: combatant.uuid,
    creature: combatant.actor?.uuid,
    down: combatant.isDefeated,
    clock: intact(clockOf(combatant)) ?? NEW_CLOCK,
  })),
});

/** A combat that has started, or is rolling initiative. */
export const isEncounter = (combat: Combat.Implementation): boolean =>
  combat.started || combat.turns.some(({ initiative }) => typeof initiative === "number");

/** An actor's combatant, in a started combat if there is one. A base actor and its only token stand for each other. */
export function combatantOf(actor: Actor.Implementation): Fighter | undefined {
  const home = homeOf(actor);
  const rank = (combat: Combat.Implementation): number => Number(combat.started) + Number(isEncounter(combat));
  for (const combat of game.combats.contents.sort((a, b) => rank(b) - rank(a))) {
    const copies = combat.turns.filter(({ actorId }) => actorId === actor.id);
    const own = copies.find((copy) => copy.actor && homeOf(copy.actor).uuid === home.uuid);
    const found = own ?? (copies.length === 1 ? copies.find((copy) => !actor.isToken || !copy.token) : undefined);
    if (found) return found;
  }
  return undefined;
}

/** Stores the turns that began and ended when the tracker came to stand here, in one write. */
export async function countTurns(position: Position, missed = false): Promise<void> {
  const { combat, order } = position;
  const { fighters } = advance(storedEncounter(position), missed);
  const updates = order.flatMap((combatant, i) => {
    const stored = intact(clockOf(combatant));
    const { round, turns, ended } = fighters[i]?.clock ?? NEW_CLOCK;
    const same = !stored || (stored.turns === turns && stored.ended === ended);
    if (same || !combat.combatants.has(combatant.id ?? "")) return [];
    return { _id: combatant.id, [flagPath("clock")]: { format: formatOf("clock"), round, turns, ended } };
  });
  if (!updates.length || !game.combats.has(combat.id ?? "")) return;
  await combat.updateEmbeddedDocuments("Combatant", updates, { [MODULE_ID]: TAB } as never);
}
