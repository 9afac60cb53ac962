/** A world as flat records, each of which a write replaces whole, as Foundry does a list or a number. */
import { type Documents, newActor } from "../../rules/documents";

export type Records = Map<string, unknown>;

/** New values by key. Null deletes a record. */
export type Update = Record<string, unknown>;

export function recordsOf({ actors, messages, encounter }: Documents): Records {
  const records: Records = new Map([["encounter", encounter]]);
  for (const [id, actor] of Object.entries(actors))
    for (const [field, value] of Object.entries(actor)) records.set(`actor ${id} ${field}`, value);
  for (const [id, message] of Object.entries(messages)) records.set(`message ${id}`, message);
  return records;
}

export function documentsOf(records: Records): Documents {
  const documents = { actors: {}, messages: {}, cards: [], encounter: records.get("encounter") };
  for (const [key, value] of records) {
    if (key.startsWith("message ")) documents.messages[key.slice("message ".length)] = value;
    if (!key.startsWith("actor ")) continue;
    const [, id, field] = key.split(" ");
    (documents.actors[id] ??= {})[field] = value;
  }
  return documents;
}

/** The update that an edit amounts to. With `only`, the edit is handed just the encounter and that document. */
export function updateFor(records: Records, edit: (documents: Documents) => void, only?: string): Update {
  const documents = structuredClone(documentsOf(only === undefined ? records : recordsAbout(records, [only])));
  edit(documents);
  const changed = [...recordsOf(documents)].filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(records.get(key)),
  );
  return Object.fromEntries(changed.map(([key, value]) => [key, value ?? null]));
}

const FIELDS = [...Object.keys(newActor("", "party")), "player", "list"];
const WRITE_TYPES = ["roll", "hero", "hits", "life", "child"];

/** The table, the serving tab and the encounter, and all the records of these actors and messages. */
function recordsAbout(records: Records, ids: string[]): Records {
  const own = ids.flatMap((id) => [
    `message ${id}`,
    ...FIELDS.map((field) => `actor ${id} ${field}`),
    ...WRITE_TYPES.map((type) => `keys ${id} ${type}`),
  ]);
  const keys = ["table", "server", "encounter", ...own].filter((key) => records.has(key));
  return new Map(keys.map((key) => [key, records.get(key)]));
}

export function applyUpdate(records: Records, update: Update): void {
  for (const [key, value] of Object.entries(update)) {
    if (value === null) records.delete(key);
    else records.set(key, value);
  }
}
