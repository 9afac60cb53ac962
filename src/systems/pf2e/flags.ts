import { at } from "../../util/unknown";

/** A path among the system's flags. Starfinder 2e shares the code, but keeps them under its own id. */
export const flagPath = (path: string): string => `flags.${game.system.id}.${path}`;

/** One of the system's flags on a document or its data. */
export const flagAt = (document: unknown, path: string): unknown => at(document, flagPath(path));
