/** Roles, permissions and ownership, over source data. */
import type { Data } from "./objects";

export const USER_ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 } as const;
export const OWNERSHIP_LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;

/** The lowest role that has each permission by default. */
export const PERMISSIONS: Record<string, number> = {
  ACTOR_CREATE: 3,
  ITEM_CREATE: 3,
  JOURNAL_CREATE: 2,
  MACRO_SCRIPT: 1,
  MANUAL_ROLLS: 2,
  MESSAGE_WHISPER: 1,
  QUERY_USER: 1,
  SETTINGS_MODIFY: 3,
  TOKEN_CREATE: 3,
  TOKEN_DELETE: 3,
};

export const isGM = (user: Data): boolean => Number(user.role) >= USER_ROLES.ASSISTANT;

export function hasPermission(user: Data, permission: string): boolean {
  const explicit = (user.permissions as Record<string, boolean>)[permission];
  return explicit ?? Number(user.role) >= (PERMISSIONS[permission] ?? Infinity);
}

export function ownershipLevel(source: Data | undefined, userId: string): number {
  const ownership = source?.ownership as Record<string, number> | undefined;
  return ownership?.[userId] ?? ownership?.default ?? OWNERSHIP_LEVELS.NONE;
}
