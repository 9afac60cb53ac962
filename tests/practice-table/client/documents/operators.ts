/** The two spellings of "delete this key" and "replace this object". Writes travel in v13's. */
import { type Data, expandObject, isPlain } from "../../shared/objects";
import { deprecated } from "../harsh";
import { isV14 } from "../state";

export class ForcedDeletion {
  readonly value = undefined;
}

export class ForcedReplacement {
  constructor(readonly value: unknown) {}

  static create = (value: unknown): ForcedReplacement => new ForcedReplacement(value);
}

const mapEntries = (data: Data, map: (key: string, value: unknown) => [string, unknown]): Data =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => map(key, value)));

export function toWire(changes: Data): Data {
  return mapEntries(changes, (key, value) => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, expandObject({ value: value.value }).value];
    if (/^(-=|==)/.test(key) && isV14()) deprecated(`The key "${key}"`, "_del or _replace");
    if (key.startsWith("-=") && value !== null) throw new Error(`Removing a key with "${key}" needs the value null`);
    return [key, isPlain(value) ? toWire(value) : value];
  });
}

/** Changes as this generation spells them. */
export function fromWire(changes: Data): Data {
  if (!isV14()) return changes;
  return mapEntries(changes, (key, value) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), new ForcedReplacement(value)];
    return [key, isPlain(value) ? fromWire(value) : value];
  });
}
