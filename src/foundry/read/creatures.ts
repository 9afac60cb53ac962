import { play } from "../../rules/damage/play";
import { heroOf } from "../../rules/hero/hero";
import { HeroRecord } from "../../rules/model/table";
import type { HeroEvent } from "../../rules/model/writes";
import type { Creature, World } from "../../rules/model/world";
import { attempt } from "../../util/attempt";
import { adapter } from "../documents";
import { combatantOf } from "./encounters";
import { homeOf, levelOf } from "./forms";
import { readFlag } from "../storage/problems";
import { saved } from "../storage/store";
import { healthOfActor, sheetOf } from "./health";
import { hitsOf } from "./hits";
import { uuidOf } from "../../util/uuid";
import { tokensOf, whoIs } from "./names";
import { ownersOf, playerOf } from "./players";

export function storedEvents(actor: object): HeroEvent[] | "damaged" {
  const record = readFlag(actor, "hero", HeroRecord);
  return record === "damaged" ? record : (record?.events ?? []);
}

function sideOf(actor: Actor.Implementation): Creature["side"] {
  const { disposition } = tokensOf(actor)[0] ?? actor.prototypeToken;
  if (actor.hasPlayerOwner || disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY) return "party";
  return disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE ? "foe" : "neutral";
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
export function creatureOf(actor: Actor.Implementation, world: World): Creature {
  const home = homeOf(actor);
  const creature: Creature = lazy<Creature>({
    who: () => whoIs(actor),
    home: () => (home === actor ? creature.who : whoIs(home)),
    side: () => sideOf(actor),
    owners: () => ownersOf(home).map(({ id }) => id),
    player: () => playerOf(home)?.id,
    master: () => uuidOf(attempt(() => adapter().masterOf?.(actor))),
    hero: () => (adapter().isHero(home) ? storedEvents(home) : null),
    vitals: () => ({
      ...sheetOf(actor),
      get level() {
        return levelOf(actor);
      },
      get life() {
        return play(creature.health.list, creature.health.step).life;
      },
    }),
    health() {
      const sheet = sheetOf(actor);
      const mythic = Number(!!sheet.mythicTier || !!heroOf(saved(), creature).mythic);
      return healthOfActor(world, actor, { ...sheet, stats: { ...sheet.stats, mythic } });
    },
    hits: () => hitsOf(world, creature),
    original() {
      const original = adapter().keepsHp?.(actor) ? undefined : adapter().originalOf?.(actor);
      return original && creatureOf(original, world);
    },
    conditions: () => attempt(() => adapter().conditions(actor)) ?? [],
    saves: () => attempt(() => adapter().saves(actor)) ?? [],
    fight() {
      const combatant = combatantOf(actor);
      const found = world.encounter(combatant?.combat?.id ?? "");
      const fighter = found?.fighters.find(({ id }) => id === combatant?.uuid);
      return found && fighter && { encounter: found, fighter };
    },
  });
  return creature;
}
