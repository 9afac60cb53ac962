import * as v from "valibot";
import { explain, LIMITS, str } from "../../rules/fields";
import { allOf } from "../../rules/ledger/history";
import { Entry } from "../../rules/ledger/entry";
import { HeroRecord } from "../../rules/records";
import type { Write } from "../../rules/ledger/writes";
import { MODULE_ID } from "../../util/module-id";
import { at } from "../../util/unknown";
import { history } from "./archive";
import type { Answer } from "../queue/channel";
import { storedEvents } from "../read/creatures";
import { actorAt, flagPath, rawFlag, updateDocument } from "../documents";
import { anyFormat, formatOf, isNewer } from "./migrations";
import { forgetProblem, intact, json, type Problem } from "./problems";
import { claim, freshness, isServing } from "../queue/server";
import { setSetting } from "../settings";
import { journal, saved, store } from "./store";
import { SoundTable } from "./table-store";
import { queue } from "../queue/world-queue";

const Export = v.object({
  module: v.literal(MODULE_ID),
  table: SoundTable,
  heroes: v.array(v.object({ id: str, name: str, record: anyFormat("hero", HeroRecord) })),
  ledger: v.array(Entry),
});
type Export = v.InferOutput<typeof Export>;

const withRecords = (): Actor.Implementation[] => game.actors.filter((actor) => !!rawFlag(actor, "hero"));

/**
 * Everything that the module has saved, as JSON. Nothing is undone across an import, so writes are left out. It is
 * plain ASCII, which no editor's choice of code page can spoil.
 */
export function exportTable(): string {
  const heroes = withRecords().flatMap((actor) => {
    const events = intact(storedEvents(actor));
    return events?.length ? { id: actor.uuid, name: actor.name, record: { format: formatOf("hero"), events } } : [];
  });
  const ledger = allOf(history()).map((entry) => ({ ...entry, writes: [], undo: undefined }));
  return JSON.stringify({
    module: MODULE_ID,
    format: formatOf("export"),
    table: saved().table,
    heroes,
    ledger,
  }).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function parse(text: unknown): Export | Answer["outcome"] {
  if (typeof text !== "string") return "invalid:file";
  if (text.length > LIMITS.importBytes) return "invalid:size";
  const data = v.safeParse(json(v.unknown()), text.trim());
  if (!data.success) return text.includes(MODULE_ID) ? `invalid:${explain(data.issues)}` : "invalid:file";
  if (at(data.output, "module") !== MODULE_ID) return "invalid:file";
  if (isNewer("export", data.output)) return "invalid:newer";
  const result = v.safeParse(anyFormat("export", Export), data.output, { abortEarly: true });
  return result.success ? result.output : `invalid:${explain(result.issues)}`;
}

/** Gives each character the record in the file, or none. */
function heroWrites({ heroes }: Export): Write[] | "damaged" {
  const writes: Write[] = [];
  for (const actor of new Set([...withRecords(), ...heroes.flatMap(({ id }) => actorAt(id) ?? [])])) {
    const remove = storedEvents(actor);
    if (remove === "damaged") return remove;
    const add = heroes.find(({ id }) => id === actor.uuid)?.record.events ?? [];
    if (JSON.stringify(add) !== JSON.stringify(remove)) writes.push({ type: "hero", doc: actor.uuid, add, remove });
  }
  return writes;
}

/** Replaces the table with an exported one. The file is too large for the socket, so this tab takes over to write it. */
export async function importTable(text: unknown): Promise<Answer> {
  const id = foundry.utils.randomID();
  if (!game.user.isGM) return { id, outcome: "not-allowed" };
  if (!game.user.can("SETTINGS_MODIFY")) return { id, outcome: "gm-permission" };
  const file = parse(text);
  if (typeof file === "string") return { id, outcome: file };
  if (!isServing()) await claim();
  const outcome = await queue.run(async (live) => {
    const writes = heroWrites(file);
    if (writes === "damaged") return writes;
    await store.archiveEntries();
    const { table, ledger } = file;
    const entry: Entry = {
      id,
      type: "import",
      time: Date.now(),
      user: game.user.id,
      session: table.session.id,
      writes,
      touches: [],
    };
    return queue.commit({ table, entry }, live, { book: id, ledger });
  });
  // If this tab lost its place after the entry was written, the next one finishes the import.
  if (!outcome && freshness.isBehind) return { id, outcome: "behind" };
  return { id, outcome: outcome ?? (history().get(id) ? "ok" : "vetoed") };
}

/** At the GM's word, keeps a copy of a damaged record in the journal and starts that record afresh. */
export async function discard({ key, doc, raw }: Problem): Promise<void> {
  const flags = { discarded: JSON.stringify({ key, uuid: doc?.uuid, raw }) };
  await journal.addPages([{ name: game.i18n.localize(`${MODULE_ID}.problem.page`), content: "", flags }]);
  await (doc ? updateDocument(doc, { [flagPath(key)]: null }) : setSetting("table", { fresh: true }));
  forgetProblem(key, doc);
}
