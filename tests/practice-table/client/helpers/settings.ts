import type { Data } from "../../shared/objects";
import { WorldCollection } from "../documents/collections";
import type { Setting } from "../documents/user";
import { Hooks } from "../hooks";
import { CONFIG, game } from "../state";

export interface SettingConfig {
  namespace: string;
  key: string;
  name?: string;
  hint?: string;
  scope: "world" | "user" | "client";
  config?: boolean;
  type?: unknown;
  choices?: Record<string, string>;
  range?: { min: number; max: number; step?: number };
  default?: unknown;
  onChange?: (value: unknown, options: Data, userId?: string) => unknown;
}

export interface MenuConfig {
  namespace: string;
  name: string;
  label: string;
  hint?: string;
  icon?: string;
  restricted?: boolean;
  type: new () => { render(force: boolean): unknown };
}

class WorldSettings extends WorldCollection<Setting> {
  getSetting(key: string, user: string | null = null): Setting | undefined {
    return this.find((setting) => setting.key === key && setting.user === user);
  }
  getItem(key: string, user: string | null = null): unknown {
    return this.getSetting(key, user)?.value ?? null;
  }
}

/** Browser storage, kept apart by user because here every user shares one browser. */
const clientStorage = {
  getItem: (key: string) => localStorage.getItem(`${game.userId}.${key}`),
  setItem(key: string, value: string): void {
    localStorage.setItem(`${game.userId}.${key}`, value);
  },
  removeItem(key: string): void {
    localStorage.removeItem(`${game.userId}.${key}`);
  },
};

export const worldSettings = new WorldSettings("Setting");

function cast({ type }: SettingConfig, value: unknown): unknown {
  const isPrimitive = type === String || type === Number || type === Boolean;
  return isPrimitive && value !== null && value !== undefined ? (type as (value: unknown) => unknown)(value) : value;
}

export class ClientSettings {
  readonly settings = new Map<string, SettingConfig>();
  readonly menus = new Map<string, MenuConfig>();
  readonly storage = new Map<string, unknown>([
    ["client", clientStorage],
    ["world", worldSettings],
    ["user", worldSettings],
  ]);

  register(namespace: string, key: string, config: Partial<SettingConfig>): void {
    if (!namespace || !key) throw new Error("You must specify both namespace and key portions of the setting");
    this.settings.set(`${namespace}.${key}`, { scope: "client", default: null, ...config, namespace, key });
  }
  registerMenu(namespace: string, key: string, config: Omit<MenuConfig, "namespace">): void {
    if (typeof (config.type.prototype as Data).render !== "function") {
      throw new Error("A settings menu's type must be a FormApplication or ApplicationV2 subclass");
    }
    this.menus.set(`${namespace}.${key}`, { ...config, namespace });
  }

  get(namespace: string, key: string): unknown {
    const id = `${namespace}.${key}`;
    const config = this.#config(id);
    if (config.scope !== "client") {
      const stored = worldSettings.getSetting(id, config.scope === "user" ? game.userId : null);
      return cast(config, stored ? stored.value : config.default);
    }
    const json = clientStorage.getItem(id);
    return cast(config, json === null ? config.default : JSON.parse(json));
  }

  async set(namespace: string, key: string, given: unknown, options: Data = {}): Promise<unknown> {
    const id = `${namespace}.${key}`;
    const config = this.#config(id);
    const value = cast(config, given === undefined ? config.default : given);
    const json = JSON.stringify(value);
    if (config.scope === "client") {
      if (clientStorage.getItem(id) === json) return value;
      clientStorage.setItem(id, json);
      config.onChange?.(value, options);
      Hooks.callAll("clientSettingChanged", id, value, options);
      return value;
    }
    if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    const user = config.scope === "user" ? game.userId : null;
    const stored = worldSettings.getSetting(id, user);
    if (stored) await stored.update({ value: json }, options);
    else await CONFIG.Setting.documentClass.create({ key: id, value: json, user }, options);
    return value;
  }

  #config(id: string): SettingConfig {
    const config = this.settings.get(id);
    if (!config) throw new Error(`"${id}" is not a registered game setting`);
    return config;
  }
}
