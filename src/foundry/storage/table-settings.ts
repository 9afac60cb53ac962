import type { SettingValue } from "../../rules/model/writes";
import { MODULE_ID } from "../../util/module-id";
import { ruleSettings, setting } from "../settings";

type Values = Record<string, SettingValue>;

/** The keys of settings are checked against a list by the types, and these are known only at run time. */
const settings = (): {
  get(namespace: string, key: string): unknown;
  set(namespace: string, key: string, value: unknown): Promise<unknown>;
} => game.settings;

/** The settings that say how the table plays, and how to read this world's game system. An export carries them all. */
export function tableSettings(): Values {
  const shown = [...game.settings.settings.values()]
    .filter(({ namespace, scope, config }) => namespace === MODULE_ID && scope === "world" && config)
    .map(({ key }) => [key, settings().get(MODULE_ID, key) as SettingValue] as const);
  return { ...Object.fromEntries(shown), hideOwnHeroPoints: setting("hideOwnHeroPoints"), ...ruleSettings() };
}

/** The keys among these whose settings have another value now. */
export function settingsOtherThan(values: Values): string[] {
  const now = tableSettings();
  return Object.keys(values).filter((key) => key in now && now[key] !== values[key]);
}

/** Gives settings these values. Safe to repeat. */
export async function writeSettings(values: Values): Promise<void> {
  for (const key of settingsOtherThan(values)) await settings().set(MODULE_ID, key, values[key]);
}
