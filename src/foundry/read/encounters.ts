import * as v from "valibot";
import { advance } from "../../rules/combat/turns";
import { Clock } from "../../rules/model/table";
import type { Encounter } from "../../rules/model/world";
import { rawFlag } from "../documents";
import { homeOf } from "./forms";
import { intact, readFlag } from "../storage/problems";
import { uuidOf } from "../../util/uuid";

const NEW_CLOCK: Clock = v.parse(Clock, {});

/** A combatant's count of turns, and its locks. */
export const clockOf = (combatant: object): Clock | "damaged" => readFlag(combatant, "clock", Clock) ?? NEW_CLOCK;

const WaitingInitiative = v.object({ from: v.number(), to: v.number() });

/** The initiative that a combatant gets as soon as that costs nobody a turn. One typed in meanwhile replaces it. */
export function waitingInitiative(combatant: Combatant.Implementation): number | undefined {
  const waiting = rawFlag(combatant, "waitingInitiative");
  return v.is(WaitingInitiative, waiting) && waiting.from === combatant.initiative ? waiting.to : undefined;
}

/** Where the tracker stands. */
export interface Position {
  combat: Combat.Implementation;
  round: number;
  turn: number;
  order: Combatant.Implementation[];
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
    id: uuidOf(combatant),
    creature: uuidOf(combatant.actor),
    home: combatant.actor ? uuidOf(homeOf(combatant.actor)) : undefined,
    down: combatant.isDefeated,
    clock: intact(clockOf(combatant)) ?? NEW_CLOCK,
  })),
});

/** An encounter with its turns counted up to now. The serving tab stores that a moment later; nobody waits for it. */
export const countedEncounter = (combat: Combat.Implementation): Encounter =>
  advance(storedEncounter(positionOf(combat)));

/**
 * Whether play is on this scene: it is the active one, or the GM has pulled most of the players to it. With no player
 * online it is where the GM is. Every client gets the same answer, which `game.combat` would not give.
 */
function isSceneOfPlay(scene: Scene.Implementation): boolean {
  if (scene.active) return true;
  const online = game.users.filter((user) => user.active && !!user.viewedScene);
  const players = online.filter((user) => !user.isGM);
  const audience = players.length ? players : online;
  return audience.filter((user) => user.viewedScene === scene.id).length > audience.length / 2;
}

export const scenesOfPlay = (): Scene.Implementation[] => game.scenes.filter(isSceneOfPlay);

/** The combat being played: the active one, on the scene of play or on none. Any other was merely left open. */
export function playedCombat(): Combat.Implementation | undefined {
  return game.combats.contents.findLast(({ active, scene }) => active && (!scene || isSceneOfPlay(scene)));
}

/** Whether a combat has started, or is rolling initiative. */
export const isUnderWay = (combat: Combat.Implementation): boolean =>
  combat.started || combat.turns.some(({ initiative }) => typeof initiative === "number");

/** An actor's places in a combat, by default the one being played. A base actor and its only token stand for each other. */
export function combatantsOf(actor: Actor.Implementation, combat = playedCombat()): Combatant.Implementation[] {
  const home = homeOf(actor);
  // A transformation points the token at another actor, and leaves the combatant as it was.
  const isRelated = (id?: string | null): boolean => id === actor.id || id === home.id;
  const copies = combat?.turns.filter(({ actorId, token }) => isRelated(actorId) || isRelated(token?.actorId)) ?? [];
  const own = copies.filter((copy) => copy.actor && homeOf(copy.actor).uuid === home.uuid);
  if (own.length) return own;
  const isOneCreature = copies.every(({ tokenId }) => tokenId === copies[0]?.tokenId);
  return isOneCreature ? copies.filter(({ token }) => !actor.isToken || !token) : [];
}

/** An actor's first place in the combat being played. */
export const combatantOf = (actor: Actor.Implementation): Combatant.Implementation | undefined =>
  combatantsOf(actor)[0];
