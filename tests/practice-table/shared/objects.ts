/** Foundry's plain-object helpers, used by both the server and the client. */

export type Data = Record<string, unknown>;

export function isPlain(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

const isObject = (value: unknown): value is Data => typeof value === "object" && value !== null;

export function randomID(length = 16): string {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => alphabet.charAt(n % 62)).join("");
}

/** Copies plain objects and arrays. Sets, Maps and class instances are shared, as in Foundry. */
export function deepClone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (!isPlain(value)) return value;
  const copy: Data = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy as T;
}

export const duplicate = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

export function getProperty(object: unknown, path: string): unknown {
  if (!path || !isObject(object)) return undefined;
  if (path in object) return object[path];
  let target: unknown = object;
  for (const key of path.split(".")) {
    if (!isObject(target) || !(key in target)) return undefined;
    target = target[key];
  }
  return target;
}

export const hasProperty = (object: unknown, path: string): boolean => getProperty(object, path) !== undefined;

export function setProperty(object: object, path: string, value: unknown): boolean {
  const keys = path.split(".");
  if (keys.includes("__proto__")) return false;
  const last = keys.pop() ?? "";
  let target = object as Data;
  for (const key of keys) target = isObject(target[key]) ? target[key] : (target[key] = {});
  if (last in target && target[last] === value) return false;
  target[last] = value;
  return true;
}

/** Expands dotted keys at every depth, inside arrays too. */
export function expandObject(object: Data): Data {
  const expand = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(expand) : isPlain(value) ? expandObject(value) : value;
  const expanded: Data = {};
  for (const [key, value] of Object.entries(object)) setProperty(expanded, key, expand(value));
  return expanded;
}

export function flattenObject(object: Data): Data {
  const flat: Data = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlain(value) || isEmpty(value)) flat[key] = value;
    else for (const [inner, leaf] of Object.entries(flattenObject(value))) flat[`${key}.${inner}`] = leaf;
  }
  return flat;
}

export function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return isPlain(value) && Object.keys(value).length === 0;
}

export function objectsEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((v, i) => objectsEqual(v, b[i]));
  if (!isPlain(a) || !isPlain(b)) return a === b;
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((k) => objectsEqual(a[k], b[k]));
}

export interface MergeOptions {
  insertKeys?: boolean;
  insertValues?: boolean;
  overwrite?: boolean;
  recursive?: boolean;
  inplace?: boolean;
  performDeletions?: boolean;
}

export function mergeObject<T extends object>(original: T, other: object = {}, options: MergeOptions = {}): T {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, inplace = true } = options;
  const merge = (target: Data, source: Data, insert: boolean): Data => {
    for (const [key, value] of Object.entries(source)) {
      const old = target[key];
      if (options.performDeletions && key.startsWith("-=")) Reflect.deleteProperty(target, key.slice(2));
      else if (options.performDeletions && key.startsWith("==")) target[key.slice(2)] = value;
      else if (recursive && isPlain(value) && isPlain(old)) merge(old, value, insertValues);
      else if (key in target ? overwrite : insert) target[key] = isPlain(value) ? merge({}, value, true) : value;
    }
    return target;
  };
  return merge((inplace ? original : deepClone(original)) as Data, expandObject({ ...other }), insertKeys) as T;
}

/** Applies expanded changes in place: objects merge, arrays are replaced, `-=k` deletes and `==k` replaces. */
export function applyChanges(target: Data, changes: Data): Data {
  for (const [key, value] of Object.entries(changes)) {
    const old = target[key];
    if (key === "__proto__" || value === undefined) continue;
    if (key.startsWith("-=")) Reflect.deleteProperty(target, key.slice(2));
    else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (isPlain(value)) target[key] = applyChanges(isPlain(old) ? old : {}, value);
    else target[key] = deepClone(value);
  }
  return target;
}

/** The part of `changes` that would alter `source`. */
export function diffObject(source: Data, changes: Data): Data {
  const diff: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    const old = source[key];
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) diff[key] = null;
    } else if (key.startsWith("==")) {
      if (!objectsEqual(source[key.slice(2)], value)) diff[key] = value;
    } else if (isPlain(value) && isPlain(old)) {
      const inner = diffObject(old, value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !objectsEqual(old, value)) diff[key] = value;
  }
  return diff;
}

export function escapeHTML(value: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  return value.replace(/[&<>"']/g, (character) => entities[character] ?? character);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
