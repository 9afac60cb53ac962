import { applyHero } from "../../rules/hero/hero";
import { type Entry } from "../../rules/ledger/entry";
import { hpBy, invert, type Write, type WriteOf } from "../../rules/ledger/writes";
import type { Patch } from "../../util/patch";
import { MODULE_ID } from "../../util/module-id";
import { callAt, stringsAt } from "../../util/unknown";
import { type Message, openMessage, rewrite } from "../read/messages";
import { storedEvents, vitalsOf } from "../read/creatures";
import { adapter, type Doc, docAt, flagPath, updateDocument } from "../documents";
import { clockOf, combatantsOf } from "../read/encounters";
import { updateCombatant } from "./combatants";
import { changeInitiative } from "./initiative";
import { boughtAfter } from "./derived-writes";
import { presenter } from "../presenter";
import { asRetry } from "../record/rolls";
import { formatOf } from "../storage/migrations";
import { retryMessage } from "../read/snapshot";

/** Why a step could not be applied. */
export type Failure = "gone" | "vetoed" | "damaged";

/** How many applied steps of one type a document remembers. */
const APPLIED_KEYS_KEPT = 20;

/** One step of one entry. Its key is written into the document in the same update, so it is never applied twice. */
export interface Task {
  entry: Entry;
  write: Write;
  key: string;
}

export const tasksOf = (entry: Entry): Task[] =>
  entry.writes.map((write, i) => ({ entry, write, key: `${entry.id}.${i}` }));

const targetOf = ({ type, doc }: Write): Doc | undefined =>
  type === "roll" || type === "card" ? game.messages.get(doc) : docAt(doc);

const appliedKeysPath = ({ type }: Write): string => flagPath(`done.${type}`);

/** The chat message that a step posts or removes. */
function postedBy({ entry, write }: Task): Message | undefined {
  if (write.type === "save") return retryMessage(entry.id);
  return game.messages.get(write.type === "child" ? String(write.data._id) : entry.id);
}

const posts = ({ type, doc }: Write): boolean => type === "card" || type === "save" || (type === "child" && !doc);

/** Whether a step is known to have been applied. */
export const isDone = (task: Task): boolean =>
  posts(task.write)
    ? !!postedBy(task) && !("remove" in task.write && task.write.remove)
    : stringsAt(targetOf(task.write), appliedKeysPath(task.write)).includes(task.key);

/** The steps that a late write took off a document. Its marks went with them, so they are the gaps in the marks. */
export function lostTasks(entries: Entry[], uuid: string): Task[] {
  const marked = new Set<string>();
  return entries.flatMap(tasksOf).filter((task) => {
    const { write } = task;
    if (posts(write) || targetOf(write)?.uuid !== uuid) return false;
    if (!isDone(task)) return marked.has(write.type);
    marked.add(write.type);
    return false;
  });
}

async function post(task: Task): Promise<void> {
  const { entry, write } = task;
  if (write.type === "save") {
    const actor = docAt(write.doc) as Actor.Implementation;
    await asRetry(entry.id, write.doc, () => adapter().rollSave(actor, write.save, write.dc));
  } else if (write.type === "child") {
    await ChatMessage.create(structuredClone(write.data), { keepId: true });
  } else {
    const { content, alias } = await presenter().card(entry);
    const data = { _id: entry.id, content, speaker: { alias }, whisper: [...new Set(entry.audience)] };
    await ChatMessage.create({ ...data, flags: { [MODULE_ID]: { entry: entry.id } } } as never, { keepId: true });
  }
}

/** Hit points change by differences, so that what happened in between is kept. */
function hpChange(actor: Actor.Implementation, { by }: WriteOf<"hp">): Patch | Failure {
  const { hp, max, floor } = vitalsOf(actor);
  if (!hp) return "gone";
  const next = hpBy((pool) => Math.max(pool === "value" && !floor ? -Infinity : 0, hp[pool] + by[pool]));
  return adapter().hpPatch(actor, { ...next, value: Math.min(next.value, Math.max(max, hp.value)) });
}

/** Does what of a step cannot share an update with its mark, and returns the rest. All of that is safe to repeat. */
async function prepare(doc: Doc, write: Write): Promise<Patch | Failure> {
  const actor = doc as Actor.Implementation;
  switch (write.type) {
    case "roll": {
      const { original, bought } = openMessage(doc as Message);
      return rewrite(doc as Message, original, boughtAfter(bought, write)).patch;
    }
    case "hero": {
      const events = storedEvents(doc);
      return events === "damaged"
        ? events
        : { [flagPath("hero")]: { format: formatOf("hero"), events: applyHero(events, write) } };
    }
    case "hp":
      return hpChange(actor, write);
    case "lock":
      return clockOf(doc) === "damaged"
        ? "damaged"
        : { [flagPath("clock")]: { format: formatOf("clock"), [write.lock]: write.to } };
    case "life": {
      const { defeated, ...state } = write.to;
      for (const combatant of defeated === undefined ? [] : combatantsOf(actor))
        await updateDocument(combatant, { defeated: !!defeated });
      await adapter().setState(actor, state);
      return {};
    }
    case "child": {
      const { name, data, remove = false } = write;
      const present = (): boolean => !!callAt(doc, "getEmbeddedDocument", name, data._id);
      const call = remove ? ["delete", data._id] : ["create", structuredClone(data)];
      if (present() === remove)
        await callAt(doc, `${String(call[0])}EmbeddedDocuments`, name, [call[1]], { keepId: true });
      return present() === remove ? "vetoed" : {};
    }
    default:
      return write.type === "patch" ? structuredClone(write.to) : {};
  }
}

/** Sends a write's changes, in the way that its kind of document needs. */
function send(doc: Doc, write: Write, patch: Patch, undoing: boolean): Promise<unknown> {
  if (!(doc instanceof Combatant))
    return updateDocument(doc, patch, write.type === "hp" ? structuredClone(adapter().hpOptions) : {});
  if (write.type === "initiative") return changeInitiative(doc, { by: write.by, undoing }, patch);
  return updateCombatant(doc, patch);
}

async function update(doc: Doc, write: Write, { entry, key }: Task, marked: boolean): Promise<Failure | undefined> {
  const patch = await prepare(doc, write);
  if (typeof patch === "string") return patch;
  const path = appliedKeysPath(write);
  const appliedKeys = [...stringsAt(doc, path).filter((other) => other !== key), ...(marked ? [key] : [])].slice(
    -APPLIED_KEYS_KEPT,
  );
  await send(doc, write, { ...patch, [path]: appliedKeys }, !marked || entry.type === "undo");
  return stringsAt(targetOf(write), path).includes(key) === marked ? undefined : "vetoed";
}

async function attemptWrite(task: Task, forward: boolean): Promise<Failure | undefined> {
  const { write } = task;
  if (posts(write)) {
    const wanted = forward !== ("remove" in write && !!write.remove);
    if (wanted && write.doc && !targetOf(write)) return "gone";
    if (!wanted) await postedBy(task)?.delete();
    else if (!postedBy(task)) await post(task);
    return !!postedBy(task) === wanted ? undefined : "vetoed";
  }
  const doc = targetOf(write);
  return doc ? update(doc, forward ? write : (invert([write])[0] ?? write), task, forward) : "gone";
}

/** Applies a step, or takes it back as if it had never been. Never throws. */
export async function applyWrite(task: Task, forward = true): Promise<Failure | undefined> {
  const failure = await attemptWrite(task, forward)
    // The server refuses a write that the tab before this one has just made; a second try finds it done.
    .catch(() => (forward && isDone(task) ? undefined : attemptWrite(task, forward)))
    .catch((error: unknown): Failure => {
      console.warn(error);
      return "vetoed";
    });
  return failure && task.write.doc && !targetOf(task.write) ? "gone" : failure;
}
