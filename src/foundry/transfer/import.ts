import type { Decision, Refusal } from "../../rules/model/context";
import { characterIds, charactersOf, withIds } from "../../rules/import/campaign";
import { decideImport } from "../../rules/import/import";
import { isSameName, matchCharacters, type Matches } from "../../rules/import/match";
import { withOldShrunk } from "../../rules/ledger/old-entries";
import type { Entry } from "../../rules/model/entry";
import { rulesOf } from "../../rules/model/rule-set";
import { actorAt } from "../documents";
import { type Answer, messenger } from "../transport/channel";
import { election, freshness } from "../election/serving-tab";
import { snapshot } from "../read/snapshot";
import { ruleSettings } from "../settings";
import { saved, store } from "../storage/store";
import { tableSettings } from "../storage/table-settings";
import { possibleCharacters } from "./export";
import { type ExportFile, readExport } from "./export-file";
import { withoutWebPictures } from "./web-pictures";

/** A long ledger goes to the journal in writes of this many entries, since the server limits the size of one. */
const ENTRIES_A_WRITE = 1000;

/** Who in this world each of a file's characters seems to be. */
export function suggestedMatches(file: ExportFile): Matches {
  const characters = charactersOf(file);
  // Any actor can have been given a hand, so one with the same id is a candidate whatever its kind.
  const sameId = characters.filter(({ id }) => actorAt(id));
  const others = possibleCharacters().filter(({ id }) => !sameId.some((one) => one.id === id));
  return matchCharacters(characters, [...sameId, ...others]);
}

/** The ids that the file's users have in this world, where they have others. */
function userIds({ users }: ExportFile): [string, string][] {
  return users.flatMap(({ id, name }): [string, string][] => {
    const here = game.users.get(id) ?? game.users.find((user) => isSameName(user.name, name));
    return here ? [[id, here.id]] : [];
  });
}

/** What the GM says of a file: who is who, and whether its new pictures from other sites may be used. */
export interface ImportChoices {
  matches: Matches;
  webPictures: boolean;
}

/** For each id of a user or a character in a file, the one that it has here. */
const idsHere = (file: ExportFile, matches: Matches): Map<string, string> =>
  new Map([...userIds(file), ...characterIds(file, matches, (uuid) => !!actorAt(uuid))]);

/** What importing a file as the entry `id` would come to. */
export function planImport(file: ExportFile, { matches, webPictures }: ImportChoices, id: string): Decision | Refusal {
  const context = snapshot();
  const table = { ...file.table };
  if (table.rules && !webPictures) table.rules = withoutWebPictures(table.rules, rulesOf(context.table));
  // Where a game system keeps its hit points is of no use to a world that plays another.
  const settings = file.system === game.system.id ? tableSettings() : { ...ruleSettings() };
  const request = { id, time: Date.now(), book: saved().book, settings, ids: idsHere(file, matches) };
  return decideImport(context, { ...file, table }, request);
}

/** The suggested matches, but for those that the GM has corrected: to an actor's uuid, or with null to nobody. */
function corrected(file: ExportFile, corrections: Record<string, unknown>): Matches | Refusal {
  const matches = new Map(suggestedMatches(file));
  const picked = Object.values(corrections).filter((uuid) => uuid !== null);
  if (new Set(picked).size < picked.length) return "invalid:seats";
  for (const [id, uuid] of matches) if (picked.includes(uuid)) matches.delete(id);
  for (const [id, uuid] of Object.entries(corrections)) {
    if (!charactersOf(file).some((one) => one.id === id)) return "invalid:actor";
    if (uuid === null) matches.delete(id);
    else if (typeof uuid === "string" && actorAt(uuid)) matches.set(id, uuid);
    else return "invalid:actor";
  }
  return matches;
}

/** Until an entry makes `book` the table's, its pages are read by nobody. So a cut in the middle of this loses nothing. */
async function archiveLedger(book: string, ledger: Entry[]): Promise<boolean> {
  try {
    for (let start = 0; start < ledger.length; start += ENTRIES_A_WRITE) {
      await (await messenger.queue).archivist.add(book, ledger.slice(start, start + ENTRIES_A_WRITE));
    }
    return true;
  } catch (error) {
    console.warn(error);
    return false;
  }
}

async function carryOut(id: string, file: ExportFile, choices: ImportChoices): Promise<Answer["outcome"]> {
  const planned = planImport(file, choices, id);
  if (typeof planned === "string") return planned;
  const ledger = withOldShrunk(withIds(file.ledger, idsHere(file, choices.matches)));
  if (!(await archiveLedger(id, ledger))) return "vetoed";
  if (!election.isServing) await election.takeOver();
  const queue = await messenger.queue;
  const outcome = await queue.run(async (live) => {
    // The table may have moved on while the pages were written.
    const now = planImport(file, choices, id);
    return typeof now === "string" ? now : queue.commit(now, live, { book: id, ledger: [] });
  });
  // If this tab lost its place after the entry was written, the next one finishes the import.
  return outcome ?? (freshness.isBehind ? "behind" : store.history.get(id) ? "ok" : "vetoed");
}

/** Imports an exported file. It is too large for the module's socket, so this tab takes over to write it. */
export async function importTable(
  text: unknown,
  corrections: Record<string, unknown>,
  webPictures: boolean,
): Promise<Answer> {
  const id = foundry.utils.randomID();
  if (!game.user.isGM) return { id, outcome: "not-allowed" };
  if (!game.user.can("SETTINGS_MODIFY")) return { id, outcome: "gm-permission" };
  if (!freshness.isCurrent) return { id, outcome: "behind" };
  if (store.isDamaged) return { id, outcome: "damaged" };
  const file = readExport(text, tableSettings());
  if (typeof file === "string") return { id, outcome: file };
  const matches = corrected(file, corrections);
  return { id, outcome: typeof matches === "string" ? matches : await carryOut(id, file, { matches, webPictures }) };
}
