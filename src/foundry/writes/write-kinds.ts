import { applyHero } from "../../rules/hero/hero";
import type { Write, WriteOf } from "../../rules/model/writes";
import type { Patch } from "../../util/patch";
import { type Doc, flagPath } from "../documents";
import { storedEvents } from "../read/creatures";
import { clockOf } from "../read/encounters";
import { boughtAfter, compactRewrite, type Message, openMessage } from "../read/messages";
import { formatOf } from "../storage/migrations";
import { setMarks } from "../turns/marks";
import type { Failure } from "./apply-entry";
import { hitsPatch } from "./damage";

/** The fields of its document that a write changes, or why it cannot. */
type Prepared = Patch | Failure;

/** A document that holds others, such as an actor with its items. */
interface Parent {
  getEmbeddedDocument(name: string, id: unknown): unknown;
  createEmbeddedDocuments(name: string, data: object[], options: { keepId: boolean }): Promise<unknown>;
  deleteEmbeddedDocuments(name: string, ids: unknown[]): Promise<unknown>;
}

function changeRoll(message: Message, write: WriteOf<"roll">): Promise<Prepared> {
  const { original, bought } = openMessage(message);
  return compactRewrite(message, original, boughtAfter(bought, write));
}

function changeHeroRecord(actor: Actor.Implementation, write: WriteOf<"hero">): Prepared {
  const events = storedEvents(actor);
  if (events === "damaged") return events;
  return { [flagPath("hero")]: { format: formatOf("hero"), events: applyHero(events, write) } };
}

function changeLock(combatant: Combatant.Implementation, { doc, lock, to, from }: WriteOf<"lock">): Prepared {
  const clock = clockOf(combatant);
  if (clock === "damaged") return clock;
  // A combatant that has taken over from a removed one may have been locked anew since.
  if (combatant.uuid !== doc && clock[lock] !== from) return {};
  return { [flagPath("clock")]: { format: formatOf("clock"), [lock]: to } };
}

async function changeLife(actor: Actor.Implementation, { to }: WriteOf<"life">): Promise<Prepared> {
  await setMarks(actor, to);
  return {};
}

async function changeChild(parent: Parent, { name, data, remove = false }: WriteOf<"child">): Promise<Prepared> {
  const isAsWanted = (): boolean => !parent.getEmbeddedDocument(name, data._id) === remove;
  if (isAsWanted()) return {};
  if (remove) await parent.deleteEmbeddedDocuments(name, [data._id]);
  else await parent.createEmbeddedDocuments(name, [structuredClone(data)], { keepId: true });
  return isAsWanted() ? {} : "vetoed";
}

/** Each function names the class of document that its kind of write is made to. */
type Preparer<T extends Write["type"]> = (doc: never, write: WriteOf<T>) => Prepared | Promise<Prepared>;

/** How each kind of write changes its document. A new kind does not compile until it has a line here. */
const PREPARERS: { [T in Exclude<Write["type"], "card" | "save" | "settings">]: Preparer<T> } = {
  roll: changeRoll,
  hero: changeHeroRecord,
  hits: hitsPatch,
  lock: changeLock,
  life: changeLife,
  child: changeChild,
  patch: (_doc, { to }) => structuredClone(to),
  // The new order is worked out as it is sent, together with whose turn it then is.
  initiative: () => ({}),
};

/**
 * Returns the fields that a write changes in its own document. What it changes in other documents is done at once,
 * and is safe to repeat.
 */
export async function prepare(doc: Doc, write: Write): Promise<Prepared> {
  if (write.type === "card" || write.type === "save" || write.type === "settings") return {};
  // The compiler cannot tie a write's type to its line in the table.
  return PREPARERS[write.type](doc as never, write as never);
}
