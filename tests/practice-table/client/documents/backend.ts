/** Sends writes to the server, and applies the writes that it broadcasts. Local data changes only in the second. */
import { type Data, deepClone, diffObject, duplicate, expandObject, isEmpty, messageOf } from "../../shared/objects";
import type { Write } from "../../shared/protocol";
import { type DocumentName, embeddedIn, type Source } from "../../shared/schema";
import { Store, type WorldData } from "../../shared/store";
import { connection } from "../connection";
import { lacks, report } from "../harsh";
import { cleanHTML } from "../helpers/html";
import { Hooks } from "../hooks";
import { CONFIG, game, ui } from "../state";
import { worldCollections } from "./collections";
import type { ClientDocument } from "./document";
import { fromWire, toWire } from "./operators";
import { resolveUuid } from "./uuid";

export interface Operation extends Data {
  parent?: ClientDocument | null;
  pack?: string | null;
}

let store = new Store({});

/** Told after each write has been applied, for the table's own panels. */
export const writeListeners: ((name: DocumentName) => void)[] = [];

const classOf = (name: DocumentName) => CONFIG[name].documentClass as unknown as typeof ClientDocument;

function lookUp(name: DocumentName, id: unknown, parent?: ClientDocument | null): ClientDocument | undefined {
  if (typeof id !== "string") return undefined;
  return parent ? parent.getEmbeddedDocument(name, id) : worldCollections.get(name)?.get(id);
}

function existing(name: DocumentName, id: unknown, parent?: ClientDocument | null): ClientDocument {
  const document = lookUp(name, id, parent);
  if (!document) throw new Error(`${name} "${String(id)}" does not exist!`);
  return document;
}

function split({ parent = null, pack, ...options }: Operation, defaults: Data = {}) {
  if (pack ?? parent?.pack) lacks("writing to a compendium");
  return { parent, options: { render: true, ...defaults, ...options } as Data };
}

/** Foundry's server does this; the table does it here, where there is a DOM. */
function sanitise(name: DocumentName, data: Data): Data {
  const clean = (holder: Data | undefined, key: string) => {
    if (typeof holder?.[key] === "string") holder[key] = cleanHTML(holder[key]);
  };
  if (name === "ChatMessage") for (const key of ["content", "flavor"]) clean(data, key);
  if (name === "JournalEntryPage") clean(data.text as Data | undefined, "content");
  if (name === "JournalEntry") for (const page of (data.pages ?? []) as Data[]) sanitise("JournalEntryPage", page);
  return data;
}

async function send(action: Write["action"], name: DocumentName, data: Data[], target: ReturnType<typeof split>) {
  if (!data.length) return [];
  const { parent, options } = target;
  if (action !== "update") parent?._preEmbeddedWrite(action, data, options);
  const write = { action, documentName: name, parentUuid: parent?.uuid ?? null, data: data as Source[], options };
  try {
    return (await connection.request((id) => ({ kind: "write", id, write }))) as ClientDocument[];
  } catch (error) {
    ui.notifications.error(messageOf(error));
    if (messageOf(error).includes("lacks permission")) report("permission", messageOf(error));
    throw error;
  }
}

const allows = (hook: string, options: Data, ...args: unknown[]) =>
  options.noHook === true || Hooks.call(hook, ...args, options, game.user.id);

export async function createDocuments(name: DocumentName, entries: Data[], operation: Operation) {
  const target = split(operation);
  const data: Data[] = [];
  for (const entry of entries as (Data | ClientDocument)[]) {
    const given = "_source" in entry ? (entry as ClientDocument).toObject() : expandObject(entry);
    const document = new (classOf(name))(target.options.keepId ? given : { ...given, _id: null }, target);
    if ((await document._preCreate(given, target.options, game.user)) === false) continue;
    if (allows(`preCreate${name}`, target.options, document, given)) data.push(sanitise(name, document.toObject()));
  }
  return send("create", name, data, target);
}

export async function updateDocuments(name: DocumentName, updates: Data[], operation: Operation) {
  const target = split(operation, { diff: true, recursive: true });
  const { parent, options } = target;
  const data: Data[] = [];
  for (const update of updates) {
    const document = existing(name, update._id, parent);
    const changes = expandObject(update);
    if ((await document._preUpdate(changes, options, game.user)) === false) continue;
    if (!allows(`preUpdate${name}`, options, document, changes)) continue;

    let wire = sanitise(name, duplicate(toWire(document._clean(changes))));
    delete wire._id;
    for (const [, field] of embeddedIn(name)) {
      if (field in wire && name !== "Combat") lacks(`updating ${field} through their ${name}`);
    }
    if (!options.recursive) wire = Object.fromEntries(Object.entries(wire).map(([key, value]) => [`==${key}`, value]));
    if (options.diff) wire = diffObject(document._source, wire);
    if (!isEmpty(wire)) data.push({ ...wire, _id: document.id });
  }
  const whole: Operation = { ...options, parent, updates: data };
  const documents = data.map(({ _id }) => existing(name, _id, parent));
  if (data.length && (await classOf(name)._preUpdateOperation(documents, whole, game.user)) === false) return [];
  const { updates: sent, ...rest } = whole;
  return send("update", name, sent as Data[], split(rest));
}

export async function deleteDocuments(name: DocumentName, ids: string[], operation: Operation) {
  const target = split(operation);
  const { parent, options } = target;
  const all = parent ? parent.getEmbeddedCollection.bind(parent) : worldCollections.get.bind(worldCollections);
  const data: Data[] = [];
  for (const id of options.deleteAll ? (all(name)?.keys() ?? []) : ids) {
    const document = existing(name, id, parent);
    if ((await document._preDelete(options, game.user)) === false) continue;
    if (allows(`preDelete${name}`, options, document)) data.push({ _id: id });
  }
  return send("delete", name, data, target);
}

function adopt(name: DocumentName, source: Source): void {
  worldCollections.get(name)?.set(source._id, new (classOf(name))(source, { adopt: true }));
}

export function loadWorld(world: WorldData): void {
  store = new Store(world);
  for (const name of worldCollections.keys() as Iterable<DocumentName>) {
    for (const source of store.collection(name).values()) adopt(name, source);
  }
}

/** Rebuilds a changed document, what holds it, and what is built on it. Returns those that need redrawing. */
function refresh(document: ClientDocument): ClientDocument[] {
  const chain = [document];
  for (let holder = document.parent; holder; holder = holder.parent) chain.push(holder);
  const root = chain.find((link) => link.documentName === "Token") ?? chain.at(-1) ?? document;
  root.reset();
  if (root.documentName !== "Actor") return chain;
  const copies = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actorId === root.id));
  for (const token of copies) token.reset();
  return [...chain, ...copies.flatMap((token) => (token.actorLink ? [] : (token.actor ?? [])))];
}

export function applyWrite(write: Write, userId: string): ClientDocument[] {
  const { action, documentName: name, parentUuid, data } = write;
  const parent = parentUuid ? resolveUuid(parentUuid) : null;
  const find = () => data.map(({ _id }) => existing(name, _id, parent));
  const before = action === "create" ? [] : find();

  store.apply(write);
  const stale = parent ? refresh(parent) : [];
  for (const { _id } of parent ? [] : data) {
    const source = store.get(name, _id);
    if (!source) worldCollections.get(name)?.delete(_id);
    else if (action === "create") adopt(name, source);
    else stale.push(...refresh(existing(name, _id)));
  }

  const affected = action === "create" ? find() : before;
  const options: Data = { ...write.options, action, parent };
  affected.forEach((document, index) => {
    const entry = fromWire(deepClone(data[index] ?? {}));
    try {
      if (action === "create") document._onCreate(entry, options, userId);
      else if (action === "update") document._onUpdate(entry, options, userId);
      else document._onDelete(options, userId);
    } catch (error) {
      Hooks.onError(`${name} ${action}`, error);
    }
    Hooks.callAll(action + name, document, ...(action === "update" ? [entry] : []), options, userId);
  });
  parent?._onEmbeddedWrite(options);
  if (options.render) for (const document of new Set([...stale, ...affected])) document.render();
  for (const listener of writeListeners) listener(name);
  return affected;
}
