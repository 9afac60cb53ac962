import * as v from "valibot";
import { explain, LIMITS, str } from "../../rules/model/fields";
import { type Campaign, FileCharacter } from "../../rules/import/campaign";
import type { Character } from "../../rules/import/match";
import { Entry } from "../../rules/model/entry";
import { allOf } from "../../rules/model/history";
import { SettingValue } from "../../rules/model/writes";
import { HeroRecord } from "../../rules/model/records";
import { MODULE_ID } from "../../util/module-id";
import { asciiJson } from "../../util/text";
import { at } from "../../util/unknown";
import { adapter, rawFlag } from "../documents";
import { storedEvents } from "../read/creatures";
import { partyActors, snapshot } from "../read/snapshot";
import { tableSettings } from "../storage/table-settings";
import { anyFormat, formatOf, isNewer } from "../storage/migrations";
import { intact, json } from "../storage/problems";
import { history, saved } from "../storage/store";
import { SoundTable } from "../storage/table-store";

const ExportFile = v.object({
  module: v.literal(MODULE_ID),
  table: SoundTable,
  heroes: v.array(v.object({ id: str, name: str, record: anyFormat("hero", HeroRecord) })),
  ledger: v.array(Entry),
  // Versions before 1.2 wrote none of these.
  system: v.optional(str),
  characters: v.optional(v.array(FileCharacter), []),
  users: v.optional(v.array(v.object({ id: str, name: str })), []),
  settings: v.optional(v.record(str, SettingValue), {}),
});
export type ExportFile = v.InferOutput<typeof ExportFile>;

/** Actors with the names of their players, as characters are told apart across worlds. */
export function asCharacters(actors: { uuid: string; name: string }[]): Character[] {
  const { world } = snapshot();
  return actors.map(({ uuid, name }) => ({
    id: uuid,
    name,
    player: game.users.get(world.creature(uuid)?.player ?? "")?.name,
  }));
}

/** Every actor that a character from a file or from the past could be. */
export const possibleCharacters = (): Character[] =>
  asCharacters([...new Set([...partyActors(), ...game.actors.filter((actor) => adapter().isHero(actor))])]);

/** The records on the actors, and the table's copies of those whose actors are gone. */
function heroRecords(): Campaign["heroes"] {
  const present = game.actors
    .filter((actor) => !!rawFlag(actor, "hero"))
    .map((actor) => ({ id: actor.uuid, name: actor.name, events: intact(storedEvents(actor)) }));
  const { table, world } = snapshot();
  const absent = table.known
    .filter(({ id }) => !world.creature(id))
    .map(({ id, name = "", record }) => ({ id, name, events: record }));
  return [...present, ...absent].flatMap(({ id, name, events }) =>
    events?.length ? { id, name, record: { format: formatOf("hero"), events } } : [],
  );
}

/** Everything that the module has saved, as JSON. Entries are for reading only, so what would undo them is left out. */
export function exportTable(): string {
  const heroes = heroRecords();
  const recorded = game.actors.filter(({ uuid }) => heroes.some(({ id }) => id === uuid));
  return asciiJson({
    module: MODULE_ID,
    format: formatOf("export"),
    system: game.system.id,
    settings: tableSettings(),
    users: game.users.map(({ id, name }) => ({ id, name })),
    characters: asCharacters([...new Set([...partyActors(), ...recorded])]),
    table: saved().table,
    heroes,
    ledger: allOf(history()).map((entry) => ({
      ...entry,
      writes: [],
      undo: undefined,
      replaced: undefined,
      readOnly: undefined,
    })),
  });
}

/** What an exported file holds, in today's format; or why it cannot be used. */
export function readExport(text: unknown): ExportFile | `invalid:${string}` {
  if (typeof text !== "string") return "invalid:file";
  if (text.length > LIMITS.importBytes) return "invalid:size";
  const data = v.safeParse(json(v.unknown()), text.trim());
  if (!data.success) return text.includes(MODULE_ID) ? `invalid:${explain(data.issues)}` : "invalid:file";
  if (at(data.output, "module") !== MODULE_ID) return "invalid:file";
  if (at(data.output, "rulesFormat")) return "invalid:onlyRules";
  if (isNewer("export", data.output)) return "invalid:newer";
  const result = v.safeParse(anyFormat("export", ExportFile), data.output, { abortEarly: true });
  if (!result.success) return `invalid:${explain(result.issues)}`;
  const here = tableSettings();
  const { settings } = result.output;
  const wrong = Object.keys(here).find((key) => key in settings && !fitsSetting(settings[key], here[key]));
  return wrong ? `invalid:settings.${wrong}: ${JSON.stringify(settings[wrong]).slice(0, 50)}` : result.output;
}

const fitsSetting = (value: unknown, current: unknown): boolean =>
  typeof value === typeof current && (typeof value !== "number" || (Number.isInteger(value) && value >= 0));
