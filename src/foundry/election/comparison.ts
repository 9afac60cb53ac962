import { NO_HP } from "../../rules/model/writes";
import { attempt } from "../../util/attempt";
import { MODULE_ID } from "../../util/module-id";
import { isObject } from "../../util/patch";
import { at, listAt } from "../../util/unknown";
import { actorAt, adapter, docAt } from "../documents";
import { isFalseAlarm } from "./false-alarms";
import type { Comparison, Subjects } from "./freshness";

/** Some documents, as a query for the server and as this tab holds them, and what matters about each. */
interface Selection {
  type: "Setting" | "Combat" | "Actor" | "Scene" | "ChatMessage";
  query: Record<string, string>;
  held(): unknown[];
  factsOf(source: unknown): unknown;
}

/** Only what the module decides on is compared, so that a system's own changes to loaded data raise no alarm. */
const flagsOf = (source: unknown): unknown => at(at(source, "flags"), MODULE_ID);
const idOf = (source: unknown): unknown => at(source, "_id");

/** The documents in which the world's settings are stored. The types give only the interface of browser storage. */
export const worldSettings = (): foundry.documents.collections.WorldSettings =>
  game.settings.storage.get("world") as unknown as foundry.documents.collections.WorldSettings;

function setting(key: string): Selection {
  return {
    type: "Setting",
    query: { key },
    held: () => worldSettings().filter((doc) => doc.key === key),
    factsOf: (source) => at(source, "value"),
  };
}

const COMBATS: Selection = {
  type: "Combat",
  query: {},
  held: () => game.combats.contents,
  factsOf: (source) => [
    at(source, "round"),
    at(source, "turn"),
    Object.fromEntries(listAt(source, "combatants").map((one): [string, unknown] => [String(idOf(one)), flagsOf(one)])),
  ],
};

/** An actor's records, hit points, and which effects and items it has. `source` may be an unlinked token's delta. */
function actorFacts(uuid: string, source: unknown): unknown {
  const actor = actorAt(uuid);
  const hpPaths = Object.keys((actor && attempt(() => adapter().hpPatch(actor, NO_HP))) ?? {});
  const carried = [...listAt(source, "effects"), ...listAt(source, "items")].map(idOf);
  return [flagsOf(source), hpPaths.map((path) => at(source, path)), carried.sort()];
}

function subject(uuid: string): Selection[] {
  // The uuid of a form that has reverted leads to another actor.
  const [type, _id = "", child, childId] = (docAt(uuid)?.uuid ?? uuid).split(".");
  const held = (): unknown[] => [docAt(`${type ?? ""}.${_id}`) ?? []].flat();
  const query = { _id };
  if (type === "ChatMessage") return [{ type, query, held, factsOf: flagsOf }];
  if (type === "Actor") return [{ type, query, held, factsOf: (source) => actorFacts(`Actor.${_id}`, source) }];
  if (type !== "Scene" || child !== "Token") return [];
  const tokenIn = (scene: unknown): unknown => listAt(scene, "tokens").find((token) => idOf(token) === childId);
  const ofToken: Selection = { type, query, held, factsOf: (scene) => actorFacts(uuid, at(tokenIn(scene), "delta")) };
  // An unlinked token shows whatever of its base actor it has not changed.
  const baseId = actorAt(uuid)?.id;
  return [ofToken, ...(baseId ? subject(`Actor.${baseId}`) : [])];
}

const selectionsFor = (subjects: Subjects): Selection[] => [
  setting(`${MODULE_ID}.table`),
  setting(`${MODULE_ID}.server`),
  COMBATS,
  ...subjects.flatMap((uuid) => (uuid.startsWith("Setting.") ? setting(uuid.replace("Setting.", "")) : subject(uuid))),
];

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

function describe(selection: Selection, docs: unknown[]): string {
  const facts = docs.map((doc) => [at(doc, "id"), [selection.factsOf(at(doc, "_source"))]]);
  return JSON.stringify(Object.fromEntries(facts), withSortedKeys);
}

/** A short hash of some text, by the FNV-1a algorithm. */
function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return (sum >>> 0).toString(36);
}

async function matchesServer(selection: Selection): Promise<boolean> {
  const { type, query } = selection;
  // The League's types give a list of promises, where Foundry returns the promise of a list.
  const reply: unknown = CONFIG.DatabaseBackend.get(CONFIG[type].documentClass, { query });
  const fitsQuery = (doc: unknown): boolean =>
    Object.entries(query).every(([key, value]) => at(doc, `_source.${key}`) === value);
  const [stored, held] = [((await reply) as unknown[]).filter(fitsQuery), selection.held()];
  // The module never deletes a setting, so this server does not answer such a query.
  if (type === "Setting" && held.length && !stored.length)
    throw new Error(`The server gave no setting ${query.key ?? ""}`);
  const [theirs, ours] = [describe(selection, stored), describe(selection, held)];
  return theirs === ours || isFalseAlarm(type, hash(theirs + ours));
}

/** Compares this tab's settings and documents with those of other tabs, and with the server's. */
export const comparison: Comparison = {
  isConnected: () => game.socket.connected,
  fingerprint(subjects) {
    const descriptions = selectionsFor(subjects).map((selection) => describe(selection, selection.held()));
    return hash(descriptions.join());
  },
  matchesServer: async (subjects) => (await Promise.all(selectionsFor(subjects).map(matchesServer))).every(Boolean),
};
