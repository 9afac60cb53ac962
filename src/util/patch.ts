import { at } from "./unknown";

/** New values by dotted path. Arrays are replaced whole; objects merge, so name each field that changes. */
export type Patch = Record<string, unknown>;

export const isObject = (value: unknown): value is Patch =>
  !!value && typeof value === "object" && !Array.isArray(value);

/** A copy of some data with values set by dotted path. Undefined takes a key away. */
export function patched<T extends object>(data: T, patch: Patch): T {
  const set = (into: unknown, [key = "", ...rest]: string[], value: unknown): Patch => {
    const { [key]: old, ...others } = isObject(into) ? into : {};
    const next = rest.length ? set(old, rest, value) : value;
    return next === undefined ? others : { ...(isObject(into) && into), [key]: next };
  };
  return Object.entries(patch).reduce<object>((copy, [path, value]) => set(copy, path.split("."), value), data) as T;
}

/** The fields in which two versions of some data differ, with their values in the second. */
export function difference(from: unknown, to: unknown, path = ""): Patch {
  if (from === to) return {};
  if (!isObject(from) || !isObject(to)) return JSON.stringify(from) === JSON.stringify(to) ? {} : { [path]: to };
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  return Object.fromEntries(
    keys.flatMap((key) => Object.entries(difference(at(from, key), at(to, key), path ? `${path}.${key}` : key))),
  );
}
