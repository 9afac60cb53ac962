import { shifted } from "../rules/roll-effects";
import type { Change } from "../rules/steps";
import type { Adapter, Card, Caveat, D20Reading, Edit, MessageData, Patch } from "./adapter";
import { changeRoll, naturalOf } from "./d20";
import { generic } from "./generic";
import { at } from "./unknown";

/** A change that was bought for one of a card's d20s. */
export interface Bought {
  id: string;
  index: number;
  change: Change;
}

/** Names a bonus in a formula. */
export type Labeller = (change: Extract<Change, { type: "bonus" }>) => string;

/** Runs a system's code on data that it may not understand. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/** Reads a card with the system's adapter, or else as plain rolls. Never throws. */
export function readCard(adapter: Adapter, message: MessageData): Card & { reader: Adapter } {
  const own = attempt(() => adapter.read(message));
  const card = own ?? attempt(() => generic.read(message)) ?? { d20s: [], damage: [] };
  return { ...card, reader: own ? adapter : generic };
}

export const rangeOf = ({ range, kind }: D20Reading): readonly [number, number] =>
  range ?? [1, kind === "attack" ? 3 : 2];

/** One d20 with all that was bought for it. */
export function editOf(reading: D20Reading, index: number, bought: Bought[], label: Labeller): Edit {
  const edit: Edit = {
    index,
    reading,
    data: reading.data,
    natural: 0,
    shift: 0,
    degree: null,
    rerolled: false,
    bonuses: [],
  };
  for (const { change } of bought.filter((item) => item.index === index)) {
    const name = change.type === "bonus" ? label(change) : "";
    edit.data = changeRoll(edit.data, change, name);
    if (change.type === "shift") edit.shift += change.by;
    if (change.type === "die" && change.reroll && !change.spares) edit.rerolled = true;
    if (change.type === "bonus") edit.bonuses.push({ label: name, amount: change.amount });
  }
  edit.natural = naturalOf(edit.data) ?? 0;
  const degree = reading.degree?.(edit.natural, edit.data.total);
  if (degree !== undefined) edit.degree = shifted(degree, edit.shift, rangeOf(reading));
  return edit;
}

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

/** A card as it should look with all that was bought for it. `stuck` lists the d20s that it could not be made to show. */
export function rewriteCard(
  adapter: Adapter,
  original: MessageData,
  bought: Bought[],
  label: Labeller,
): { message: MessageData; caveats: { index: number; caveat: Caveat }[]; stuck: number[] } {
  const { d20s, reader } = readCard(adapter, original);
  const result = { message: original, caveats: [] as { index: number; caveat: Caveat }[], stuck: [] as number[] };
  d20s.forEach((reading, index) => {
    const edit = editOf(reading, index, bought, label);
    if (!edit.shift && JSON.stringify(edit.data) === JSON.stringify(reading.data)) return;
    const { patch, caveats = [] } = attempt(() => reader.rewrite(result.message, edit)) ?? {};
    if (patch) result.message = patched(result.message, patch);
    else result.stuck.push(index);
    result.caveats.push(...caveats.map((caveat) => ({ index, caveat })));
  });
  return result;
}
