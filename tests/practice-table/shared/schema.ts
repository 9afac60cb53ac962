/** Which documents exist, their fields with defaults, and how they nest. */
import { applyChanges, type Data, deepClone, randomID } from "./objects";

export type Source = Data & { _id: string };

const PORTRAIT = "icons/svg/mystery-man.svg";
const TOKEN = { name: "", actorLink: false, disposition: -1, displayName: 0, texture: { src: PORTRAIT } };
const SORTED = { name: "", folder: null, sort: 0, ownership: { default: 0 } };
export const GRID = { type: 1, size: 100, distance: 5, units: "ft" };
const TYPED = { type: "base", system: {} };

const FIELDS = {
  User: { name: "", role: 1, character: null, color: "#888888", avatar: PORTRAIT, permissions: {} },
  Setting: { key: "", value: null, user: null },
  Actor: { ...SORTED, ...TYPED, img: PORTRAIT, prototypeToken: { ...TOKEN, flags: {} }, items: [], effects: [] },
  Item: { ...SORTED, ...TYPED, img: "icons/svg/item-bag.svg", effects: [] },
  ActiveEffect: {
    ...TYPED,
    ...{ name: "", img: null, description: "", origin: null, disabled: false, transfer: true },
    ...{ statuses: [], changes: [], duration: {} },
  },
  Scene: { ...SORTED, active: false, grid: GRID, tokens: [] },
  Token: { ...TOKEN, actorId: null, delta: {}, hidden: false, x: 0, y: 0, elevation: 0, width: 1, height: 1 },
  ChatMessage: {
    ...TYPED,
    ...{ style: 0, author: null, timestamp: 0, flavor: "", content: "", title: "", sound: null, emote: false },
    ...{ speaker: { scene: null, actor: null, token: null }, whisper: [], blind: false, rolls: [] },
  },
  Combat: { ...TYPED, scene: null, active: false, round: 0, turn: null, sort: 0, combatants: [] },
  Combatant: {
    ...TYPED,
    ...{ actorId: null, tokenId: null, sceneId: null, name: "", img: null },
    ...{ initiative: null, hidden: false, defeated: false },
  },
  JournalEntry: { ...SORTED, pages: [] },
  JournalEntryPage: {
    ...{ name: "", type: "text", system: {}, sort: 0, src: null, ownership: { default: -1 } },
    ...{ title: { show: true, level: 1 }, text: { format: 1 } },
  },
  Macro: { ...SORTED, type: "chat", author: null, img: "icons/svg/dice-target.svg", scope: "global", command: "" },
  RollTable: { ...SORTED, img: null, description: "", formula: "", replacement: true, displayRoll: true, results: [] },
  TableResult: {
    ...{ type: "text", name: "", description: "", img: null, documentUuid: null },
    ...{ weight: 1, range: [], drawn: false },
  },
} satisfies Record<string, Data>;

export type DocumentName = keyof typeof FIELDS;

export const WORLD_DOCUMENTS = [
  ...(["User", "Setting", "Actor", "Item", "Scene", "Combat"] as const),
  ...(["JournalEntry", "Macro", "RollTable", "ChatMessage"] as const),
];

const EMBEDDED: Partial<Record<DocumentName, [DocumentName, string][]>> = {
  Actor: [
    ["Item", "items"],
    ["ActiveEffect", "effects"],
  ],
  Item: [["ActiveEffect", "effects"]],
  Scene: [["Token", "tokens"]],
  Combat: [["Combatant", "combatants"]],
  JournalEntry: [["JournalEntryPage", "pages"]],
  RollTable: [["TableResult", "results"]],
};

/** The documents a type holds, each with the field that holds them. */
export const embeddedIn = (name: DocumentName): [DocumentName, string][] => EMBEDDED[name] ?? [];

export function embeddedField(parent: DocumentName, child: string): string {
  const field = embeddedIn(parent).find((entry) => entry.includes(child))?.[1];
  if (!field) throw new Error(`${child} is not a valid embedded Document within the ${parent} Document`);
  return field;
}

/** Drops keys that the document has no field for, silently, as Foundry does. */
export function knownFields(name: DocumentName, data: Data): Data {
  const known = (key: string) => key in FIELDS[name] || ["_id", "flags", "_stats"].includes(key);
  return Object.fromEntries(Object.entries(data).filter(([key]) => known(key.replace(/^(==|-=)/, ""))));
}

/** Complete source data. Embedded documents get an id where they lack one; the document itself does not. */
export function withDefaults(name: DocumentName, data: Data): Data {
  const blank = { _id: null, ...deepClone(FIELDS[name]), flags: {}, _stats: {} };
  const source = applyChanges(blank, knownFields(name, data));
  for (const [child, field] of embeddedIn(name)) {
    source[field] = (source[field] as Data[]).map((entry) => withId(withDefaults(child, entry)));
  }
  return source;
}

export const withId = (data: Data): Source => ({ ...data, _id: typeof data._id === "string" ? data._id : randomID() });

/** The source of an unlinked token's actor: whatever the delta has not overridden shows through from the base. */
export const syntheticSource = (base: Data, token: Data): Source =>
  ({ ...applyChanges(deepClone(base), token.delta as Data), _id: base._id }) as Source;
