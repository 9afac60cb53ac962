import { MODULE_ID } from "../../util/module-id";
import { at, numberAt } from "../../util/unknown";

/** Where a system keeps what the module needs, as settings. The GM leaves one blank if the system has no such thing. */
const DEFAULTS = {
  hpPath: "system.attributes.hp.value",
  maxHpPath: "system.attributes.hp.max",
  tempHpPath: "system.attributes.hp.temp",
  levelPath: "system.details.level",
  conScorePath: "system.abilities.con.value",
  conModPath: "system.abilities.con.mod",
  savesPath: "system.saves",
};
type Path = keyof typeof DEFAULTS;

const PATHS = Object.keys(DEFAULTS) as Path[];

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It adds these keys to the League's list.
  interface SettingConfig extends Record<`fate-shards.${Path}`, string> {}
}

export const pathOf = (name: Path): string => game.settings.get(MODULE_ID, name).trim();

export const numberOf = (data: unknown, name: Path): number | undefined => numberAt(data, pathOf(name));

/** Saves are an object of bonuses. All else is a number, or null for a field that was cleared. */
const fits = (name: Path, value: unknown): boolean =>
  name === "savesPath" ? value instanceof Object : value === null || Number.isFinite(value);

/** Refuses a path that leads nowhere on any actor of the world. `value` is the setting as Foundry stores it, in JSON. */
function checkPath(key: string, value: unknown): boolean {
  const name = PATHS.find((path) => key === `${MODULE_ID}.${path}`);
  if (!name || typeof value !== "string") return true;
  const path = value.replace(/^"|"$/g, "").trim();
  if (!path || path === DEFAULTS[name] || game.actors.some((actor) => fits(name, at(actor, path)))) return true;
  ui.notifications.error(`${MODULE_ID}.settings.badPath`, { format: { path } });
  return false;
}

export function registerPaths(): void {
  for (const name of PATHS) {
    game.settings.register(MODULE_ID, name, {
      name: `${MODULE_ID}.settings.${name}`,
      hint: `${MODULE_ID}.settings.pathHint`,
      scope: "world",
      config: true,
      type: String,
      default: DEFAULTS[name],
    });
  }
  Hooks.on("preCreateSetting", ({ key }, { value }) => checkPath(key, value));
  Hooks.on("preUpdateSetting", ({ key }, { value }) => checkPath(key, value));
}
