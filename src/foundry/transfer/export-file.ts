/** What an exported file holds, and how it is read. */
import * as v from "valibot";
import { Character, forReading } from "../../rules/import/campaign";
import { Entry } from "../../rules/model/entry";
import { LIMITS, str, whole } from "../../rules/model/fields";
import { HeroRecord } from "../../rules/model/table";
import type { SettingValue } from "../../rules/model/writes";
import { MODULE_ID } from "../../util/module-id";
import { at } from "../../util/unknown";
import { anyFormat, isNewer } from "../storage/migrations";
import { SoundTable } from "../storage/table-store";
import { checkFile, type FileFault, fileFault, parseFile } from "./file";

/** An entry's id becomes a key of a journal page's flag, where Foundry would take a dot or a dash for an instruction. */
const FileEntry = v.pipe(
  Entry,
  v.forward(
    v.check(({ id }) => /^\w{16}$/.test(id)),
    ["id"],
  ),
  v.transform(forReading),
);

const ExportFile = v.object({
  module: v.literal(MODULE_ID),
  table: SoundTable,
  heroes: v.array(v.object({ id: str, name: str, record: anyFormat("hero", HeroRecord) })),
  ledger: v.array(FileEntry),
  // Versions before 1.2 wrote none of these.
  system: v.optional(str),
  characters: v.optional(v.array(Character), []),
  users: v.optional(v.array(v.object({ id: str, name: str })), []),
});

type Settings = Record<string, SettingValue>;
export type ExportFile = v.InferOutput<typeof ExportFile> & { settings: Settings };

/** The values that a setting can take, going by the one that it has. */
function settingLike(value: SettingValue): v.GenericSchema<SettingValue> {
  if (typeof value === "number") return whole(LIMITS.setting);
  return typeof value === "string" ? str : v.boolean();
}

/** What an exported file holds, in today's format; or why it cannot be used. Only the settings of `here` are read. */
export function readExport(text: unknown, here: Settings): ExportFile | FileFault {
  const data = parseFile(text, "notExport");
  if (typeof data === "string") return data;
  if (at(data, "rulesFormat")) return fileFault("onlyRules");
  if (isNewer("export", data)) return fileFault("newer");
  const fields = Object.entries(here).map(([key, value]) => [key, v.optional(settingLike(value), value)] as const);
  const settings = v.optional(v.object(Object.fromEntries(fields)), {});
  return checkFile(anyFormat("export", v.object({ ...ExportFile.entries, settings })), data);
}
