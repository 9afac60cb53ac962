import type { Settings } from "../rules/model/context";
import { LIMITS } from "../rules/model/fields";
import { shardsBy, type Shards } from "../rules/model/shards";
import { MODULE_ID } from "../util/module-id";
import { changed } from "./changed";
import { signal } from "../util/signal";

const RULES: Settings = {
  shards: true,
  heroPoints: true,
  draw: 3,
  gmDraw: 1,
  gmDrawPerSeat: 1,
  carry: 0,
  immediateLock: true,
  hideGmHand: false,
};
/** What each user can turn off for themselves. */
const USER = { trays: true, showDraw: true, showBanners: true, playSounds: true };
/** These are in Foundry's own settings window. The other rules are in the rules editor. */
const SHOWN = { shards: RULES.shards, heroPoints: RULES.heroPoints, hideGmHand: RULES.hideGmHand, ...USER };
/** The stock of a world that has saved nothing yet. From then on the stock is part of the table. */
const FIRST_STOCK = { minor: 24, moderate: 12, major: 6 };
/** What each browser keeps for itself: where its hand was left, whether it is put away, and whether it has said hello. */
const BROWSER = { handPosition: {} as object, handAway: false, handWelcomed: false };
/** The saved table and the tab that serves it are validated where they are read. */
const SAVED = { table: { fresh: true } as object, server: {} as object };
/** Whether the GMs have been welcomed, and the major version of the game system that they have been warned of. */
const TOLD = { welcomed: false, warnedVersion: "" };
const DEFAULTS = { ...RULES, ...SHOWN, ...FIRST_STOCK, ...SAVED, ...TOLD, ...BROWSER, hideOwnHeroPoints: false };
/** Every setting of the module, with the type of its value. */
export type SettingValues = typeof DEFAULTS;
type Key = keyof SettingValues;

/** A setting has changed, on any client; with the id of the user who changed it. */
export const settingChanged = signal<[Key, string | undefined]>();

export function setting<K extends Key>(key: K): SettingValues[K] {
  const value = game.settings.get<typeof MODULE_ID, Key>(MODULE_ID, key);
  const fallback: unknown = DEFAULTS[key];
  if (typeof fallback !== "number") return value as SettingValues[K];
  // A macro can set any number.
  const whole = Number.isFinite(value) ? Math.min(LIMITS.setting, Math.max(0, Math.floor(value as number))) : fallback;
  return whole as SettingValues[K];
}

export const setSetting = <K extends Key>(key: K, value: SettingValues[K]): Promise<unknown> =>
  game.settings.set<typeof MODULE_ID, Key>(MODULE_ID, key, value);

/** Whether a world setting has ever been saved, as against being at its default. */
export const isStored = (key: Key): boolean =>
  !!(game.settings.storage.get("world") as foundry.documents.collections.WorldSettings).getSetting(
    `${MODULE_ID}.${key}`,
  );

export const ruleSettings = (): Settings =>
  Object.fromEntries(Object.keys(RULES).map((key) => [key, setting(key as Key)])) as unknown as Settings;

/** Whether either set of rules is on. */
export const inUse = (): boolean => setting("shards") || setting("heroPoints");

export const startingStock = (): Shards => shardsBy((tier) => (tier === "miraculous" ? 0 : setting(tier)));

export function registerSettings(): void {
  for (const key of Object.keys(DEFAULTS) as Key[]) {
    const value = DEFAULTS[key];
    const config = key in SHOWN;
    game.settings.register(MODULE_ID, key, {
      ...(config && { name: `${MODULE_ID}.settings.${key}.name`, hint: `${MODULE_ID}.settings.${key}.hint` }),
      scope: key in USER ? "user" : key in BROWSER ? "client" : "world",
      config,
      type: value.constructor as NumberConstructor | BooleanConstructor,
      default: value,
      onChange(_value: unknown, _options: unknown, user?: string) {
        settingChanged.fire(key, user);
        changed.fire();
      },
    });
  }
}
