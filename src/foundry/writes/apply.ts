import { invert, type Write, type WriteOf } from "../../rules/model/writes";
import type { Patch } from "../../util/patch";
import { adapter, type Doc, updateDocument } from "../documents";
import { settingsOtherThan, writeSettings } from "../storage/table-settings";
import { appliedKeys, appliedKeysPath, documentOf } from "./applied-keys";
import { type Documents, type Failure, isPost, type Task } from "./apply-entry";
import { updateCombatant } from "../turns/combatants";
import { changeInitiative } from "../turns/initiative";
import { applyPost, type CardText, isPosted } from "./posts";
import { prepare } from "./write-kinds";

/** How many applied writes of one type a document remembers. */
const APPLIED_KEYS_KEPT = 20;

function isDone(task: Task): boolean {
  const { write, key } = task;
  if (write.type === "settings") return !settingsOtherThan(write.to).length;
  return isPost(write) ? isPosted(task) : appliedKeys(write).includes(key);
}

/** Sends a write's changes, in the way that its kind of document needs. */
function send(doc: Doc, write: Write, patch: Patch, undoing: boolean): Promise<unknown> {
  if (write.type === "hits") return updateDocument(doc, patch, structuredClone(adapter().hpOptions));
  if (!(doc instanceof Combatant)) return updateDocument(doc, patch);
  const combatant = doc as Combatant.Implementation;
  if (write.type === "initiative") return changeInitiative(combatant, { by: write.by, undoing }, patch);
  return updateCombatant(combatant, patch);
}

/** Changes a document and adds the write's key in one update; or, when it is not `forward`, undoes both. */
async function update(task: Task, forward: boolean): Promise<Failure | undefined> {
  const { entry, key } = task;
  const write = forward ? task.write : (invert([task.write])[0] ?? task.write);
  const doc = documentOf(write);
  if (!doc) return "gone";
  const patch = await prepare(doc, write);
  if (typeof patch === "string") return patch;
  const others = appliedKeys(write).filter((other) => other !== key);
  const keys = forward ? [...others, key].slice(-APPLIED_KEYS_KEPT) : others;
  await send(doc, write, { ...patch, [appliedKeysPath(write)]: keys }, !forward || entry.type === "undo");
  return isDone(task) === forward ? undefined : "vetoed";
}

/** Settings have nowhere to keep a write's key. They need none, since giving one the same value twice does no harm. */
async function changeSettings({ to, from }: WriteOf<"settings">, forward: boolean): Promise<Failure | undefined> {
  const values = forward ? to : from;
  await writeSettings(values);
  return settingsOtherThan(values).length ? "vetoed" : undefined;
}

function tryOnce(task: Task, forward: boolean, cardText: CardText): Promise<Failure | undefined> {
  const { write } = task;
  if (write.type === "settings") return changeSettings(write, forward);
  return isPost(write) ? applyPost(task, forward, cardText) : update(task, forward);
}

async function tryTwice(task: Task, forward: boolean, cardText: CardText): Promise<Failure | undefined> {
  const failure = await tryOnce(task, forward, cardText)
    // The server refuses a write that the tab before this one has just made; a second try finds it done.
    .catch(() => (forward && isDone(task) ? undefined : tryOnce(task, forward, cardText)))
    .catch((error: unknown): Failure => {
      console.warn(error);
      return "vetoed";
    });
  return failure && task.write.doc && !documentOf(task.write) ? "gone" : failure;
}

/** Whether a write ends a creature's dying or death, in a system that needs that done before its hit points rise. */
function goesFirst({ write }: Task): boolean {
  const revives = write.type === "life" && (write.to.dying === 0 || write.to.dead === 0);
  return revives && !!adapter().wakesBeforeHealing;
}

/** Foundry's documents, as the queue writes to them. */
export const worldDocuments = (cardText: CardText): Documents => ({
  isDone,
  writesTo: ({ write }, uuid) => !isPost(write) && documentOf(write)?.uuid === uuid,
  apply: (task) => tryTwice(task, true, cardText),
  takeBack: (task) => tryTwice(task, false, cardText),
  goesFirst,
  async beginEarly({ write }) {
    const doc = documentOf(write);
    // What fails here is tried again when the write is applied.
    if (doc) await prepare(doc, write).catch(console.warn);
  },
});
