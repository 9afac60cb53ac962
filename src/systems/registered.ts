/** Makes a whole adapter of one that another package has registered. */
import type { CardD20, SystemAdapter } from "../api-types";
import { MODULE_ID } from "../util/module-id";
import { isObject } from "../util/patch";
import type { Adapter, D20Reading } from "./adapter";
import { d20Of, parseRoll } from "./d20/roll-data";
import { generic, installGeneric } from "./generic";

const isFunction = (value: unknown): boolean => typeof value === "function";

/** The test that each public member must pass. */
const MEMBERS = new Map<string, (value: unknown) => boolean>(
  Object.entries({
    isHero: isFunction,
    paths: (paths: unknown) => isObject(paths) && Object.values(paths).every((path) => typeof path === "string"),
    mounts: (mounts: unknown) => Array.isArray(mounts) && mounts.every(Array.isArray),
    read: isFunction,
    rewrite: isFunction,
    saves: isFunction,
    rollSave: isFunction,
    speed: isFunction,
  } satisfies Record<keyof SystemAdapter, unknown>),
);

/** The members that can be used. Each of the others is named in the console. */
function usableMembers(system: string, given: object): Partial<SystemAdapter> {
  const members = Object.entries(given).filter(([, value]) => value !== undefined);
  const usable = members.filter(([name, value]) => MEMBERS.get(name)?.(value));
  for (const [name] of members.filter((member) => !usable.includes(member))) {
    const fault = MEMBERS.has(name) ? "is not of the type that api.d.ts gives" : "is no member of an adapter";
    console.warn(`${MODULE_ID}: "${name}" in the adapter for ${system} ${fault}, and is ignored.`);
  }
  return Object.fromEntries(usable);
}

function withParsedRoll(d20: CardD20): D20Reading {
  const data = parseRoll(d20.data);
  if (data && d20Of(data)) return { ...d20, data };
  throw new TypeError(`${MODULE_ID}: the adapter's "read" gave "data" that is no evaluated roll with one d20.`);
}

export function wholeAdapter(system: string, given: Partial<SystemAdapter>): Adapter {
  if (!isObject(given)) throw new TypeError(`${MODULE_ID}: the adapter for ${system} must be an object.`);
  const members = usableMembers(system, given);
  return {
    ...generic,
    ...members,
    read(message) {
      const card = members.read?.(message);
      return card && { d20s: card.d20s.map(withParsedRoll), damage: [...card.damage] };
    },
    install: () => installGeneric(members.paths),
  };
}
