import type { Context } from "../../rules/model/context";
import { withReadyOnly } from "../../rules/use/ready";
import { effectsUnder } from "../../rules/effects";
import type { Creature, DamageRoll } from "../../rules/model/world";
import { type Message, openMessage } from "./messages";
import { creatureOf } from "./creatures";
import { actorAt, rawFlag } from "../documents";
import { countedEncounter, isUnderWay, playedCombat, scenesOfPlay } from "./encounters";
import { formOn } from "./forms";
import { recentMessages } from "./recent";
import { causesOf, damageFrom } from "./causes";
import { damageAt, damageIn, getsPast, victimsOf } from "./damage";
import { d20At, editAfter, type Reader } from "./rolls";
import { ruleSettings } from "../settings";
import { history, saved } from "../storage/store";
import { uuidOf } from "../../util/uuid";
import { characterActors, partyActors } from "./players";

/** Remembers a function's answer for each list of arguments, told apart by `key`. */
function once<A extends unknown[], T>(
  make: (...args: A) => T,
  key = (...args: A): unknown => args.join(),
): (...args: A) => T {
  const answers = new Map<unknown, T>();
  return (...args) => {
    const id = key(...args);
    if (!answers.has(id)) answers.set(id, make(...args));
    return answers.get(id) as T;
  };
}

/** The save that was rolled for a `retrySave`: the first, should two tabs both have rolled. */
export const retryMessage = (use: string): Message | undefined =>
  recentMessages().findLast((message) => rawFlag(message, "retry") === use && message.author?.isGM);

/** Foundry's documents as the rules see them at this moment. Make a new one after any write. */
function readWorld(): Reader {
  const withMessage =
    <A extends unknown[], T>(read: (world: Reader, message: Message, ...args: A) => T) =>
    (id: string, ...args: A): T | undefined => {
      const message = game.messages.get(id);
      return message && read(world, message, ...args);
    };
  const world: Reader = {
    open: once(openMessage, (message) => message),
    encounter: once((id: string) => {
      const combat = playedCombat();
      return combat?.id === id && isUnderWay(combat) ? countedEncounter(combat) : undefined;
    }),
    combats: once(() => game.combats.filter(isUnderWay).map(countedEncounter)),
    creature: once((id: string): Creature | undefined => {
      const actor = actorAt(id);
      return actor && creatureOf(formOn(scenesOfPlay, actor), world);
    }),
    party: once(() => partyActors().flatMap(({ uuid }) => world.creature(uuid) ?? [])),
    characters: () => characterActors().flatMap((actor) => world.creature(uuidOf(actor)) ?? []),
    hasMessage: (id) => game.messages.has(id),
    roll: once(withMessage(d20At)),
    damage: once(withMessage(damageAt)),
    retry: (use) => world.roll(retryMessage(use)?.id ?? "", 0),
    causes: once((id: string, index: number, victim: string) => withMessage(causesOf)(id, index, victim) ?? []),
    damageRolls: () => damageIn(world, recentMessages()),
    damageFrom: (d20) => damageFrom(world, d20),
    victims: once(
      (roll: DamageRoll) => victimsOf(world, roll),
      (roll) => roll,
    ),
    getsPast: once(getsPast, ({ message, index }, ...rest) => [message, index, ...rest].join()),
    outcomeAfter: (d20, writes) => editAfter(world, d20, writes)?.degree ?? null,
    deathSaveAfter(d20, writes) {
      const edit = editAfter(world, d20, writes);
      return edit?.reading.deathSave && edit.degree !== null ? edit.reading.deathSave(edit.natural, edit.degree) : null;
    },
  };
  return world;
}

export interface Snapshot extends Context {
  world: Reader;
}

/** All that the rules may read, for one user. */
export const snapshot = (user: { id: string | null; isGM: boolean } = game.user): Snapshot =>
  withReadyOnly({
    table: saved().table,
    history: history(),
    world: readWorld(),
    settings: ruleSettings(),
    effects: effectsUnder(saved().table.rules),
    user: { id: user.id ?? "", gm: user.isGM, rollsByHand: game.users.get(user.id ?? "")?.can("MANUAL_ROLLS") },
  });

/** The same for nobody in particular: what everyone at the table may know. */
export const publicly = (): Snapshot => snapshot({ id: "", isGM: false });
