/**
 * Reads data whose shape is not ours to promise, such as a game system's. A field that is missing or of another type
 * reads as absent, so nothing here throws. The module's own records are validated whole instead, by their schemas.
 */

const field = (data: unknown, key: string): unknown => (data as Record<string, unknown> | null | undefined)?.[key];

/** The value at a dotted path in data of unknown shape. */
export const at = (data: unknown, path: string): unknown =>
  path.includes(".") ? path.split(".").reduce(field, data) : field(data, path);

export function numberAt(data: unknown, path: string): number | undefined {
  const value = at(data, path);
  return Number.isFinite(value) ? (value as number) : undefined;
}

export function stringAt(data: unknown, path: string): string | undefined {
  const value = at(data, path);
  return typeof value === "string" && value ? value : undefined;
}

export function listAt(data: unknown, path: string): unknown[] {
  const value = at(data, path);
  return Array.isArray(value) ? value : [];
}

export const stringsAt = (data: unknown, path: string): string[] =>
  listAt(data, path).filter((item) => typeof item === "string");

/** A number that counts as 0 where there is none. */
export const countAt = (data: unknown, path: string): number => numberAt(data, path) ?? 0;

/** Whether a field holds anything truthy. */
export const isSetAt = (data: unknown, path: string): boolean => !!at(data, path);

/** The keys and values of an object. */
export function entriesAt(data: unknown, path: string): [key: string, value: unknown][] {
  const value = at(data, path);
  return value && typeof value === "object" ? Object.entries(value) : [];
}
