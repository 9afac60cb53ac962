import * as v from "valibot";
import { HeroRecord, Hit, type Who } from "../../rules/records";
import type { HeroEvent } from "../../rules/ledger/writes";
import { isOpen } from "../../rules/combat/openness";
import type { Creature, Encounter, Vitals } from "../../rules/world";
import { attempt } from "../../util/attempt";
import { generic } from "../../systems/generic";
import { adapter } from "../documents";
import { combatantOf, homeOf } from "./encounters";
import { intact, readFlag } from "../storage/problems";
import { latestRolls, OPEN_ROLLS } from "./recent";

const Hits = v.object({ list: v.array(Hit) });

/** When the latest hits that this client has seen landed, on anyone. */
export const hitTimes: number[] = [];

export function storedHits(actor: Actor.Implementation): Hit[] | "damaged" {
  const record = readFlag(actor, "hits", Hits);
  // An unlinked token shows its base actor's flags, and a copy carries them.
  return record === "damaged" ? record : (record?.list.filter(({ victim }) => victim === actor.uuid) ?? []);
}

export function storedEvents(actor: object): HeroEvent[] | "damaged" {
  const record = readFlag(actor, "hero", HeroRecord);
  return record === "damaged" ? record : (record?.events ?? []);
}

const NO_STATES = { now: {}, awake: {}, stable: {}, dying: {} };
const NO_BODY: Vitals = {
  hp: null,
  max: 0,
  floor: true,
  level: 1,
  conScore: null,
  conMod: 0,
  life: "up",
  states: NO_STATES,
};

/** The system's view of an actor's body, with the tracker's mark of defeat as one more state. */
export function vitalsOf(actor: Actor.Implementation): Vitals {
  const vitals = attempt(() => adapter().vitals(actor)) ?? NO_BODY;
  const defeated = Number(!!combatantOf(actor)?.defeated);
  const { now, awake, stable, dying } = vitals.states;
  const back = { defeated: 0 };
  // An unlisted system shows that it has no floor only by going below 0, so that is remembered.
  const sank =
    adapter().vitals === generic.vitals && intact(storedHits(actor))?.some(({ hp, lost }) => hp < lost.value);
  return {
    ...vitals,
    floor: vitals.floor && !sank,
    life: defeated && vitals.life === "up" ? "dying" : vitals.life,
    states: {
      now: { defeated, ...now },
      awake: { ...back, ...awake },
      stable: { ...back, ...stable },
      dying: { ...back, ...dying },
    },
  };
}

const tokenOf = (actor: Actor.Implementation): TokenDocument.Implementation | undefined =>
  actor.token ?? combatantOf(actor)?.token ?? actor.getActiveTokens(true, true)[0];

/** A creature as the table knows it: the GM's go by their token's name, and by none while hidden (B5). */
function whoIs(actor: Actor.Implementation): Who {
  const id = actor.uuid;
  if (actor.hasPlayerOwner) return { id, name: actor.name };
  const token = tokenOf(actor);
  const secret = !!token?.hidden || !!combatantOf(actor)?.hidden || !!attempt(() => adapter().hidesName?.(actor));
  return { id, name: token?.name ?? actor.name, ...(secret && { secret }) };
}

function sideOf(actor: Actor.Implementation): Creature["side"] {
  const { disposition } = tokenOf(actor) ?? actor.prototypeToken;
  if (actor.hasPlayerOwner || disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY) return "party";
  return disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE ? "foe" : "neutral";
}

/** Outside an encounter a hit closes once ten rolls, or ten hits, have come after it (B4). */
function isRecent({ time }: Hit): boolean {
  const tenth = [...latestRolls()][OPEN_ROLLS - 1]?.timestamp ?? 0;
  return time >= tenth && time >= (hitTimes.at(-OPEN_ROLLS) ?? 0);
}

/** An object whose fields are each worked out when first read. */
function lazy<T extends object>(fields: { [K in keyof T]-?: () => T[K] }): T {
  const result = {};
  for (const [key, make] of Object.entries<() => unknown>(fields)) {
    const get = (): unknown => {
      const value = make();
      Object.defineProperty(result, key, { value });
      return value;
    };
    Object.defineProperty(result, key, { get, configurable: true, enumerable: true });
  }
  return result as T;
}

/** The facts about an actor. Most rules need few of them, so none is read before it is asked for. */
export function creatureOf(actor: Actor.Implementation, encounter: (id: string) => Encounter | undefined): Creature {
  const home = homeOf(actor);
  const creature: Creature = lazy<Creature>({
    who: () => whoIs(actor),
    home: () => (home === actor ? creature.who : whoIs(home)),
    side: () => sideOf(actor),
    owners: () => game.users.filter((u) => !u.isGM && home.testUserPermission(u, "OWNER")).map(({ id }) => id),
    player: () =>
      game.users.find((user) => !user.isGM && user.character?.uuid === home.uuid)?.id ??
      (creature.owners.length === 1 ? creature.owners[0] : undefined),
    master: () => attempt(() => adapter().masterOf?.(actor))?.uuid,
    hero: () => (adapter().isHero(home) ? storedEvents(home) : null),
    vitals: () => vitalsOf(actor),
    hits: () =>
      (intact(storedHits(actor)) ?? []).map((hit) => {
        const fought = encounter(hit.stamp?.combat ?? "") ?? creature.fight?.encounter;
        return { ...hit, open: isOpen(fought, hit.stamp, isRecent(hit)) };
      }),
    conditions: () => attempt(() => adapter().conditions(actor)) ?? [],
    saves: () => attempt(() => adapter().saves(actor)) ?? [],
    fight() {
      const combatant = combatantOf(actor);
      const found = encounter(combatant?.combat?.id ?? "");
      const fighter = found?.fighters.find(({ id }) => id === combatant?.uuid);
      return found && fighter && { encounter: found, fighter };
    },
  });
  return creature;
}
