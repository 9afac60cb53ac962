import {
  applyChanges,
  type Data,
  deepClone,
  diffObject,
  expandObject,
  getProperty,
  isPlain,
  setProperty,
} from "../../shared/objects";
import type { Write } from "../../shared/protocol";
import { OWNERSHIP_LEVELS, ownershipLevel } from "../../shared/rights";
import { type DocumentName, embeddedField, embeddedIn, knownFields, withDefaults } from "../../shared/schema";
import { CONFIG, game } from "../state";
import { createDocuments, deleteDocuments, type Operation, updateDocuments } from "./backend";
import { Collection, worldCollections } from "./collections";
import { fromWire, toWire } from "./operators";
import type { User } from "./user";

export interface DocumentContext {
  parent?: ClientDocument | null;
  pack?: string | null;
  /** Use the data as `_source` itself, because it lives in the world's store. */
  adopt?: boolean;
}

export interface Sheet {
  readonly rendered: boolean;
  render(force?: boolean): unknown;
  close(): unknown;
}

export const documentClass = (name: DocumentName) => CONFIG[name].documentClass as unknown as typeof ClientDocument;

/** False while the world is loading, when a document cannot yet look others up. */
export const documents = { ready: false };

function checkScope(scope: string): void {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

/**
 * The base of every document. Fields are copied from `_source` while the constructor runs, so a subclass must
 * `declare` its fields and cannot use `#private` members in `prepareData`.
 */
export class ClientDocument {
  declare static documentName: DocumentName;
  declare _source: Data;
  declare _id: string;
  declare name: string;
  declare flags: Record<string, Data | undefined>;
  declare _stats: Data;
  declare readonly parent: ClientDocument | null;
  declare readonly pack: string | null;
  /** Open windows that show this document, redrawn when it changes. */
  declare readonly apps: Record<string, Sheet>;

  constructor(data: Data = {}, { parent = null, pack = null, adopt = false }: DocumentContext = {}) {
    Object.defineProperties(this, {
      _source: { value: adopt ? data : withDefaults(this.documentName, this._clean(data)), writable: true },
      parent: { value: parent },
      pack: { value: pack ?? parent?.pack ?? null },
      apps: { value: {} },
    });
    this._initialize();
    // Whoever holds an embedded document prepares it.
    if (documents.ready && !(parent && adopt)) this.prepareData();
  }

  static get implementation(): typeof ClientDocument {
    return documentClass(this.documentName);
  }

  static async create<T extends typeof ClientDocument>(this: T, data: Data, operation?: Operation) {
    const created = await this.createDocuments([data].flat(), operation);
    return (Array.isArray(data) ? created : created[0]) as InstanceType<T> | undefined;
  }
  static createDocuments(data: Data[] = [], operation: Operation = {}): Promise<ClientDocument[]> {
    return createDocuments(this.documentName, data, operation);
  }
  static updateDocuments(updates: Data[] = [], operation: Operation = {}): Promise<ClientDocument[]> {
    return updateDocuments(this.documentName, updates, operation);
  }
  static deleteDocuments(ids: string[] = [], operation: Operation = {}): Promise<ClientDocument[]> {
    return deleteDocuments(this.documentName, ids, operation);
  }

  get documentName(): DocumentName {
    return (this.constructor as typeof ClientDocument).documentName;
  }
  get id(): string {
    return this._id;
  }
  get uuid(): string {
    const holder = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [holder, this.documentName, this.id].filter(Boolean).join(".");
  }
  get link(): string {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }
  get isEmbedded(): boolean {
    return this.parent !== null;
  }
  get collection(): Collection<ClientDocument> | undefined {
    return this.parent ? this.parent.getEmbeddedCollection(this.documentName) : worldCollections.get(this.documentName);
  }
  get sheet(): Sheet | null {
    return null;
  }

  getUserLevel(user: User = game.user): number {
    return this.parent ? this.parent.getUserLevel(user) : ownershipLevel(this._source, user.id);
  }
  testUserPermission(user: User, permission: string | number, { exact = false } = {}): boolean {
    const levels: Record<string, number> = OWNERSHIP_LEVELS;
    const wanted = typeof permission === "string" ? (levels[permission] ?? OWNERSHIP_LEVELS.OWNER) : permission;
    const level = user.isGM ? OWNERSHIP_LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }
  get isOwner(): boolean {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner(): boolean {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
  get limited(): boolean {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }
  get visible(): boolean {
    return this.testUserPermission(game.user, "LIMITED");
  }

  /** Turns a caller's data or changes into source form: expanded, with documents as ids and the rest as JSON. */
  _clean(data: Data): Data {
    const plain = (value: unknown): unknown => {
      if (value instanceof ClientDocument) return value.id;
      if (Array.isArray(value)) return value.map(plain);
      if (isPlain(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
      return value instanceof Object && "toJSON" in value ? (JSON.parse(JSON.stringify(value)) as unknown) : value;
    };
    return plain(knownFields(this.documentName, expandObject(data))) as Data;
  }

  /** Copies `_source` onto the document. A field with a getter is left to that getter. */
  _initialize(): void {
    const self = this as unknown as Record<string, Collection<ClientDocument> | undefined>;
    const embedded = embeddedIn(this.documentName);
    for (const [key, value] of Object.entries(this._source)) {
      if (!embedded.some(([, field]) => field === key)) Reflect.set(this, key, deepClone(value));
    }
    for (const [name, field] of embedded) {
      const collection = (self[field] ??= new Collection<ClientDocument>());
      const known = new Map(collection.entries());
      collection.clear();
      for (const source of this._source[field] as Data[]) {
        const child = known.get(source._id as string);
        if (child) {
          child._source = source;
          child._initialize();
        }
        collection.set(source._id as string, child ?? new (documentClass(name))(source, { parent: this, adopt: true }));
      }
    }
  }

  reset(): void {
    this._initialize();
    this.prepareData();
  }
  prepareData(): void {
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.prepareDerivedData();
  }
  prepareBaseData(): void {
    // For systems to override.
  }
  prepareEmbeddedDocuments(): void {
    for (const [name] of embeddedIn(this.documentName)) {
      for (const child of this.getEmbeddedCollection(name)) child.prepareData();
    }
  }
  prepareDerivedData(): void {
    // For systems to override.
  }

  toObject(source = true): Data {
    const data = deepClone(this._source);
    if (!source && "system" in this) data.system = deepClone(this.system);
    return data;
  }
  toJSON(): Data {
    return this.toObject();
  }

  /** Changes this client's copy only. */
  updateSource(changes: Data = {}): Data {
    const diff = diffObject(this._source, toWire(this._clean(changes)));
    applyChanges(this._source, diff);
    this.reset();
    return diff;
  }

  clone(changes: Data = {}, { save = false, keepId = false, addSource = false } = {}): this | Promise<unknown> {
    const data = applyChanges(this.toObject(), toWire(this._clean(changes)));
    if (!keepId) data._id = null;
    if (addSource) setProperty(data, "_stats.duplicateSource", this.uuid);
    const { parent, pack } = this;
    const type = documentClass(this.documentName);
    return save ? type.create(data, { parent, keepId }) : (new type(data, { parent, pack }) as this);
  }

  async update(changes: Data = {}, operation: Operation = {}): Promise<this | undefined> {
    const context = { ...operation, parent: this.parent, pack: this.pack };
    const [updated] = await documentClass(this.documentName).updateDocuments([{ ...changes, _id: this.id }], context);
    return updated as this | undefined;
  }
  async delete(operation: Operation = {}): Promise<this | undefined> {
    const context = { ...operation, parent: this.parent, pack: this.pack };
    const [deleted] = await documentClass(this.documentName).deleteDocuments([this.id], context);
    return deleted as this | undefined;
  }

  getFlag(scope: string, key: string): unknown {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }
  async setFlag(scope: string, key: string, value: unknown): Promise<this | undefined> {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  async unsetFlag(scope: string, key: string): Promise<this | undefined> {
    checkScope(scope);
    return this.update(fromWire(expandObject({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null })));
  }

  getEmbeddedCollection(name: string): Collection<ClientDocument> {
    return Reflect.get(this, embeddedField(this.documentName, name)) as Collection<ClientDocument>;
  }
  getEmbeddedDocument(name: string, id: string): ClientDocument | undefined {
    return this.getEmbeddedCollection(name).get(id);
  }
  createEmbeddedDocuments(name: DocumentName, data: Data[] = [], operation: Operation = {}) {
    return documentClass(name).createDocuments(data, { ...operation, parent: this });
  }
  updateEmbeddedDocuments(name: DocumentName, updates: Data[] = [], operation: Operation = {}) {
    return documentClass(name).updateDocuments(updates, { ...operation, parent: this });
  }
  deleteEmbeddedDocuments(name: DocumentName, ids: string[] = [], operation: Operation = {}) {
    return documentClass(name).deleteDocuments(ids, { ...operation, parent: this });
  }

  render(force = false): void {
    for (const app of Object.values(this.apps)) app.render(force);
  }

  /** Runs on the initiator once for a whole update, after its hooks. What it leaves in `operation` is sent. */
  static _preUpdateOperation(...args: [documents: ClientDocument[], operation: Data, user: User]): Promise<unknown>;
  static _preUpdateOperation(_documents: ClientDocument[], operation: Data): Promise<unknown> {
    (operation.parent as ClientDocument | null)?._preEmbeddedWrite("update", operation.updates as Data[], operation);
    return Promise.resolve();
  }

  // The `_pre` steps run on the initiator and may return false to veto; the `_on` steps run on every client.
  _preCreate(...args: [data: Data, options: Data, user: User]): unknown;
  _preCreate(): unknown {
    return undefined;
  }
  _preUpdate(...args: [changes: Data, options: Data, user: User]): unknown;
  _preUpdate(): unknown {
    return undefined;
  }
  _preDelete(...args: [options: Data, user: User]): unknown;
  _preDelete(): unknown {
    return undefined;
  }
  /** Runs on the initiator just before a write to its embedded documents is sent, and may add options. */
  _preEmbeddedWrite(...args: [action: Write["action"], data: Data[], options: Data]): void;
  _preEmbeddedWrite(): void {
    // For subclasses to override.
  }
  /** Runs on every client after the hooks of that write. */
  _onEmbeddedWrite(...args: [options: Data]): void;
  _onEmbeddedWrite(): void {
    // For subclasses to override.
  }
  _onCreate(...args: [data: Data, options: Data, userId: string]): void;
  _onCreate(): void {
    // For subclasses to override.
  }
  _onUpdate(...args: [changed: Data, options: Data, userId: string]): void;
  _onUpdate(): void {
    // For subclasses to override.
  }
  _onDelete(...args: [options: Data, userId: string]): void;
  _onDelete(): void {
    for (const app of Object.values(this.apps)) app.close();
  }
}
