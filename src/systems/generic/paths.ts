import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { at, callAt, numberAt, stringAt } from "../../util/unknown";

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

export const pathOf = (name: Path): string => String(callAt(game, "settings.get", MODULE_ID, name)).trim();

export const numberOf = (data: unknown, name: Path): number | undefined => numberAt(data, pathOf(name));

/** Refuses a path that leads nowhere on any actor of the world. */
function checkPath(setting: unknown, changes: unknown): boolean {
  const name = Object.keys(DEFAULTS).find((key) => at(setting, "key") === `${MODULE_ID}.${key}`);
  const stored = stringAt(changes, "value");
  if (!name || !stored) return true;
  const path = stored.replace(/^"|"$/g, "").trim();
  const found = (value: unknown): boolean =>
    name === "savesPath" ? value instanceof Object : value === null || Number.isFinite(value);
  if (!path || path === DEFAULTS[name as Path] || game.actors.some((actor) => found(at(actor, path)))) return true;
  ui.notifications.error(`${MODULE_ID}.settings.badPath`, { format: { path } });
  return false;
}

export function registerPaths(): void {
  for (const [key, path] of Object.entries(DEFAULTS)) {
    callAt(game, "settings.register", MODULE_ID, key, {
      name: `${MODULE_ID}.settings.${key}`,
      hint: `${MODULE_ID}.settings.pathHint`,
      scope: "world",
      config: true,
      type: String,
      default: path,
    });
  }
  onHook("preCreateSetting", checkPath);
  onHook("preUpdateSetting", checkPath);
}
