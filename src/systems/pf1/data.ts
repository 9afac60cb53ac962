/** The system's data, read once into typed shapes. A field that is missing or odd reads as absent. */
import { at, countAt, isSetAt, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import { messageById } from "../common/documents";
import type { RollData } from "../d20/roll-data";
import type { Action, ActorMembers, SystemApi } from "./system";

/** Where an action's card keeps its attacks. `message.rolls` is empty there. */
export const ATTACKS = "system.rolls.attacks";

/** One attack of an action's card. Its rolls are as the system stores them. */
export interface Attack {
  attack: unknown;
  critConfirm: unknown;
  damage: { total: number; kind?: string }[];
}

const attackOf = (entry: unknown): Attack => ({
  attack: at(entry, "attack"),
  critConfirm: at(entry, "critConfirm"),
  damage: listAt(entry, "damage").map((part) => ({
    total: countAt(part, "total"),
    kind: stringsAt(part, "options.damageType")[0],
  })),
});

interface Card {
  /** What kind of check it is for. */
  subject: unknown;
  /** The uuid of the card that asked for this check. */
  reference?: string;
  dc?: number;
  actor?: string;
  targets: string[];
  attacks: Attack[];
}

/** What the system keeps on a check's or an action's message. */
export const cardOf = (message: unknown): Card => ({
  subject: at(message, "system.subject"),
  reference: stringAt(message, "system.reference"),
  dc: numberAt(message, "system.dc"),
  actor: stringAt(message, "system.actor"),
  targets: stringsAt(message, "system.targets"),
  attacks: listAt(message, ATTACKS).map(attackOf),
});

/** The card with this uuid, as a check's `reference` gives it. */
export const cardAt = (reference?: string): ChatMessage.Implementation | undefined =>
  messageById(reference?.split(".")[1]);

interface RollOptions {
  flavor?: string;
  /** The lowest face that threatens. */
  critical?: number;
  misfire: number;
  dc?: number;
  staticRoll?: number;
  /** The armed effects that went into it. */
  fateShards: { ids: string[]; bonus: number };
  /** On a confirmation that the module posted: the attack that it confirms. */
  confirms?: { id?: string; against: string[]; veiled: boolean };
}

export const optionsOf = ({ options }: Pick<RollData, "options"> = {}): RollOptions => ({
  flavor: stringAt(options, "flavor"),
  critical: numberAt(options, "critical"),
  misfire: countAt(options, "misfire"),
  dc: numberAt(options, "dc"),
  staticRoll: numberAt(options, "staticRoll"),
  fateShards: { ids: stringsAt(options, "fateShards.ids"), bonus: countAt(options, "fateShards.bonus") },
  confirms: options?.confirms
    ? {
        id: stringAt(options, "confirms.id"),
        against: stringsAt(options, "confirms.against"),
        veiled: isSetAt(options, "confirms.veiled"),
      }
    : undefined,
});

interface Creature {
  attributes: { hp: { value?: number; max: number; temp: number; nonlethal: number }; hd: { total: number } };
  /** Constructs and the undead have no Constitution score. */
  abilities: { con: { total?: number; mod: number; damage: number } };
  details: { level: { value: number }; mythicTier?: number };
}

/** An actor's prepared data. */
export function creatureOf({ system }: { system: unknown }): Creature {
  const [hp, con] = [at(system, "attributes.hp"), at(system, "abilities.con")];
  return {
    attributes: {
      hp: {
        value: numberAt(hp, "value"),
        max: countAt(hp, "max"),
        temp: countAt(hp, "temp"),
        nonlethal: countAt(hp, "nonlethal"),
      },
      hd: { total: countAt(system, "attributes.hd.total") },
    },
    abilities: { con: { total: numberAt(con, "total"), mod: countAt(con, "mod"), damage: countAt(con, "damage") } },
    details: {
      level: { value: countAt(system, "details.level.value") },
      mythicTier: numberAt(system, "details.mythicTier"),
    },
  };
}

/** The action that a card came from, unless its item is gone. */
export const actionOf = (message?: ChatMessage.Implementation): Action | undefined =>
  (message as { actionSource?: Action | null } | undefined)?.actionSource ?? undefined;

/** The global `pf1`. The self-check looks for each member that is used. */
export const systemApi = (): SystemApi => (globalThis as object as { pf1: SystemApi }).pf1;

/** An actor with the members that the system's own class gives it. */
export const asSystemActor = (actor: Actor.Implementation): ActorMembers => actor as object as ActorMembers;
