import { MODULE_ID } from "../../util/module-id";
import { at, stringAt } from "../../util/unknown";

/** A path among the system's flags. Starfinder 2e shares the code, but keeps them under its own id. */
export const systemFlag = (path: string): string => `flags.${game.system.id}.${path}`;

/** One of the system's flags on a document or its data. */
export const systemFlagAt = (document: unknown, path: string): unknown => at(document, systemFlag(path));

/** The path of a flag that the adapter keeps under the module's own id. */
export const ownFlag = (key: string): string => `flags.${MODULE_ID}.${key}`;

/** Tells apart two Strikes with one weapon. It is among the system's flags, so that the system's reroll keeps it. */
export const STRIKE = `origin.${MODULE_ID}`;

/** The uuid of the weapon, spell or ability that a card came from. */
export const itemOf = (message: unknown): string | undefined => stringAt(message, systemFlag("origin.uuid"));

/** Equal on an attack, its damage and the saves against it. */
export const actionOf = (message: unknown): string | undefined =>
  stringAt(message, systemFlag(STRIKE)) ?? itemOf(message);
