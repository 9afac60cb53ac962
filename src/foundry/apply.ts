import { applyHero } from "../rules/hero";
import { type Entry, FORMAT } from "../rules/records";
import { hpBy, invert, type Step, type StepOf } from "../rules/steps";
import type { Patch } from "../systems/adapter";
import { MODULE_ID } from "../systems/shared";
import { callAt, stringsAt } from "../systems/unknown";
import { type Message, openCard, rewrite } from "./cards";
import { storedEvents, vitalsOf } from "./creatures";
import { adapter, type Doc, docAt, flagPath, write } from "./documents";
import { clockOf, combatantOf } from "./encounters";
import { boughtAfter } from "./follow";
import { presenter } from "./presenter";
import { asRetry } from "./stamps";
import { retryMessage } from "./world";

/** Why a step could not be applied. */
export type Failure = "gone" | "vetoed" | "damaged";

/** How many applied steps of one type a document remembers. */
const MARKS = 20;

/** One step of one entry. Its key is written into the document in the same update, so it is never applied twice. */
export interface Task {
  entry: Entry;
  step: Step;
  key: string;
}

export const tasksOf = (entry: Entry): Task[] =>
  entry.steps.map((step, i) => ({ entry, step, key: `${entry.id}.${i}` }));

const targetOf = ({ type, doc }: Step): Doc | undefined =>
  type === "roll" || type === "card" ? game.messages.get(doc) : docAt(doc);

const marksPath = ({ type }: Step): string => flagPath(`done.${type}`);

/** The chat message that a step posts or removes. */
function postedBy({ entry, step }: Task): Message | undefined {
  if (step.type === "save") return retryMessage(entry.id);
  return game.messages.get(step.type === "child" ? String(step.data._id) : entry.id);
}

const posts = ({ type, doc }: Step): boolean => type === "card" || type === "save" || (type === "child" && !doc);

/** Whether a step is known to have been applied. */
export const isDone = (task: Task): boolean =>
  posts(task.step)
    ? !!postedBy(task) && !("remove" in task.step && task.step.remove)
    : stringsAt(targetOf(task.step), marksPath(task.step)).includes(task.key);

/** The steps that a late write took off a document. Its marks went with them, so they are the gaps in the marks. */
export function lostTasks(entries: Entry[], uuid: string): Task[] {
  const marked = new Set<string>();
  return entries.flatMap(tasksOf).filter((task) => {
    const { step } = task;
    if (posts(step) || targetOf(step)?.uuid !== uuid) return false;
    if (!isDone(task)) return marked.has(step.type);
    marked.add(step.type);
    return false;
  });
}

async function post(task: Task): Promise<void> {
  const { entry, step } = task;
  if (step.type === "save") {
    const actor = docAt(step.doc) as Actor.Implementation;
    await asRetry(entry.id, step.doc, () => adapter().rollSave(actor, step.save, step.dc));
  } else if (step.type === "child") {
    await ChatMessage.create(structuredClone(step.data), { keepId: true });
  } else {
    const { content, alias } = await presenter().card(entry);
    const data = { _id: entry.id, content, speaker: { alias }, whisper: [...new Set(entry.audience)] };
    await ChatMessage.create({ ...data, flags: { [MODULE_ID]: { entry: entry.id } } } as never, { keepId: true });
  }
}

/** Hit points change by differences, so that what happened in between is kept. */
function hpChange(actor: Actor.Implementation, { by }: StepOf<"hp">): Patch | Failure {
  const { hp, max, floor } = vitalsOf(actor);
  if (!hp) return "gone";
  const next = hpBy((pool) => Math.max(pool === "value" && !floor ? -Infinity : 0, hp[pool] + by[pool]));
  return adapter().hpPatch(actor, { ...next, value: Math.min(next.value, Math.max(max, hp.value)) });
}

/** Does what of a step cannot share an update with its mark, and returns the rest. All of that is safe to repeat. */
async function prepare(doc: Doc, step: Step): Promise<Patch | Failure> {
  const actor = doc as Actor.Implementation;
  switch (step.type) {
    case "roll": {
      const { original, bought } = openCard(doc as Message);
      return rewrite(doc as Message, original, boughtAfter(bought, step)).patch;
    }
    case "hero": {
      const events = storedEvents(doc);
      return events === "damaged"
        ? events
        : { [flagPath("hero")]: { format: FORMAT, events: applyHero(events, step) } };
    }
    case "hp":
      return hpChange(actor, step);
    case "lock":
      return clockOf(doc) === "damaged" ? "damaged" : { [flagPath("clock")]: { format: FORMAT, [step.lock]: step.to } };
    case "initiative": {
      const { initiative } = doc as Combatant.Implementation;
      return typeof initiative === "number" ? { initiative: Math.round((initiative + step.by) * 1e6) / 1e6 } : {};
    }
    case "life": {
      const { defeated, ...state } = step.to;
      const combatant = defeated === undefined ? undefined : combatantOf(actor);
      if (combatant) await write(combatant, { defeated: !!defeated });
      await adapter().setState(actor, state);
      return {};
    }
    case "child": {
      const { name, data, remove = false } = step;
      const present = (): boolean => !!callAt(doc, "getEmbeddedDocument", name, data._id);
      const call = remove ? ["delete", data._id] : ["create", structuredClone(data)];
      if (present() === remove)
        await callAt(doc, `${String(call[0])}EmbeddedDocuments`, name, [call[1]], { keepId: true });
      return present() === remove ? "vetoed" : {};
    }
    default:
      return step.type === "patch" ? structuredClone(step.to) : {};
  }
}

async function update(doc: Doc, step: Step, key: string, marked: boolean): Promise<Failure | undefined> {
  const combat = step.type === "initiative" ? (doc as Combatant.Implementation).combat : null;
  const acting = combat?.started && combat.combatant;
  const patch = await prepare(doc, step);
  if (typeof patch === "string") return patch;
  const path = marksPath(step);
  const marks = [...stringsAt(doc, path).filter((mark) => mark !== key), ...(marked ? [key] : [])].slice(-MARKS);
  await write(doc, { ...patch, [path]: marks }, step.type === "hp" ? structuredClone(adapter().hpOptions) : {});
  if (stringsAt(targetOf(step), path).includes(key) !== marked) return "vetoed";
  // A new order must not hand the turn to somebody else.
  const turn = acting ? combat.turns.indexOf(acting) : -1;
  if (combat && turn >= 0 && turn !== combat.turn) await write(combat, { turn }, { turnEvents: false });
  return undefined;
}

async function attemptStep(task: Task, forward: boolean): Promise<Failure | undefined> {
  const { step, key } = task;
  if (posts(step)) {
    const wanted = forward !== ("remove" in step && !!step.remove);
    if (wanted && step.doc && !targetOf(step)) return "gone";
    if (!wanted) await postedBy(task)?.delete();
    else if (!postedBy(task)) await post(task);
    return !!postedBy(task) === wanted ? undefined : "vetoed";
  }
  const doc = targetOf(step);
  return doc ? update(doc, forward ? step : (invert([step])[0] ?? step), key, forward) : "gone";
}

/** Applies a step, or takes it back as if it had never been. Never throws. */
export async function applyStep(task: Task, forward = true): Promise<Failure | undefined> {
  const failure = await attemptStep(task, forward)
    // The server refuses a write that the tab before this one has just made; a second try finds it done.
    .catch(() => (forward && isDone(task) ? undefined : attemptStep(task, forward)))
    .catch((error: unknown): Failure => {
      console.warn(error);
      return "vetoed";
    });
  return failure && task.step.doc && !targetOf(task.step) ? "gone" : failure;
}
