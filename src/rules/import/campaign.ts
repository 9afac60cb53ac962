import * as v from "valibot";
import { GM, maybeNum, maybeStr, str } from "../model/fields";
import type { Entry } from "../model/entry";
import type { SettingValue } from "../model/writes";
import type { HeroRecord, Table } from "../model/table";

/** A character, in a file or in this world. `player` is their user's name. Files from before version 1.3 have no `level`. */
export const Character = v.object({ id: str, name: str, player: maybeStr, level: maybeNum });
export type Character = v.InferOutput<typeof Character>;

/** All that the module has saved of a world, as an export holds it. */
export interface Campaign {
  table: Table;
  ledger: Entry[];
  heroes: { id: string; name: string; record: HeroRecord }[];
  /** The whole party, those with no hand or record too. Files from before version 1.2 lack it. */
  characters: Character[];
  settings: Record<string, SettingValue>;
}

/** An entry from a file is for reading only, so it comes without what would finish or undo it. */
export const forReading = (entry: Entry): Entry => ({
  ...entry,
  ...{ writes: [], undo: undefined, replaced: undefined, readOnly: true },
});

/** Every character that a campaign mentions, once each. */
export function charactersOf({ characters, heroes, table }: Campaign): Character[] {
  const holders = table.hands.map(({ who }) => who).filter(({ id }) => id !== GM);
  const all: Character[] = [...characters, ...heroes, ...holders];
  return all
    .filter((one, index) => all.findIndex(({ id }) => id === one.id) === index)
    .map(({ id, name, player, level }) => ({ id, name, player, level }));
}

/** A copy of some of a campaign, in which each of these ids, wherever it stands, is another. */
export function withIds<T>(data: T, ids: ReadonlyMap<string, string>): T {
  const swap = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? (ids.get(value) ?? value) : value;
  return JSON.parse(JSON.stringify(data), swap) as T;
}

/**
 * Gives a campaign's characters the ids of those they were matched with. One who was matched with nobody, and whose id
 * is in use here, gets an id that no actor has, nor anyone whom an earlier import left aside in that campaign.
 */
export function characterIds(
  campaign: Campaign,
  matches: ReadonlyMap<string, string>,
  isUsed: (id: string) => boolean,
): Map<string, string> {
  const ids = charactersOf(campaign).map(({ id }) => id);
  const aside = (id: string): string => (ids.includes(id) ? aside(`${id}-unmatched`) : id);
  return new Map(ids.map((id) => [id, matches.get(id) ?? (isUsed(id) ? aside(id) : id)]));
}
