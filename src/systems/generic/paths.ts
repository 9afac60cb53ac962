import type { ActorPaths } from "../../api-types";
import { MODULE_ID } from "../../util/module-id";
import { at, numberAt } from "../../util/unknown";

/** Where a system keeps what the module needs, as settings. The GM leaves one blank if the system has no such thing. */
const DEFAULTS: Required<ActorPaths> = {
  hp: "system.attributes.hp.value",
  maxHp: "system.attributes.hp.max",
  tempHp: "system.attributes.hp.temp",
  level: "system.details.level",
  conScore: "system.abilities.con.value",
  conMod: "system.abilities.con.mod",
  saves: "system.saves",
};
type Path = keyof ActorPaths;

const PATHS = Object.keys(DEFAULTS) as Path[];

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It adds these keys to the League's list.
  interface SettingConfig extends Record<`fate-shards.${Path}Path`, string> {}
}

export const actorPath = (name: Path): string => game.settings.get(MODULE_ID, `${name}Path`).trim();

export const numberOf = (data: unknown, name: Path): number | undefined => numberAt(data, actorPath(name));

/** Saves are an object of bonuses. All else is a number, or null for a field that was cleared. */
const fits = (name: Path, value: unknown): boolean =>
  name === "saves" ? value instanceof Object : value === null || Number.isFinite(value);

/** Refuses a path that leads nowhere on any actor of the world. `value` is the setting as Foundry stores it, in JSON. */
function checkPath(key: string, value: unknown, defaults: ActorPaths): boolean {
  const name = PATHS.find((path) => key === `${MODULE_ID}.${path}Path`);
  if (!name || typeof value !== "string") return true;
  const path = value.replace(/^"|"$/g, "").trim();
  if (!path || path === defaults[name] || game.actors.some((actor) => fits(name, at(actor, path)))) return true;
  ui.notifications.error(`${MODULE_ID}.settings.badPath`, { format: { path } });
  return false;
}

export function registerPaths(known: ActorPaths = {}): void {
  const defaults = { ...DEFAULTS, ...known };
  for (const name of PATHS) {
    game.settings.register(MODULE_ID, `${name}Path`, {
      name: `${MODULE_ID}.settings.${name}Path`,
      hint: `${MODULE_ID}.settings.pathHint`,
      scope: "world",
      config: true,
      type: String,
      default: defaults[name],
    });
  }
  Hooks.on("preCreateSetting", ({ key }, { value }) => checkPath(key, value, defaults));
  Hooks.on("preUpdateSetting", ({ key }, { value }) => checkPath(key, value, defaults));
}
