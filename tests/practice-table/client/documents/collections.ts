import type { DocumentName } from "../../shared/schema";
import { canvas, game } from "../state";
import type { Combat } from "./combat";
import type { ClientDocument } from "./document";
import type { Scene } from "./scene";
import type { User } from "./user";

/** A Map that iterates over its values, with array-like helpers. */
export class Collection<T> {
  readonly #entries: Map<string, T>;

  constructor(entries?: Iterable<readonly [string, T]>) {
    this.#entries = new Map(entries);
  }

  get size(): number {
    return this.#entries.size;
  }
  get contents(): T[] {
    return [...this];
  }
  [Symbol.iterator]() {
    return this.values();
  }
  values() {
    return this.#entries.values();
  }
  keys() {
    return this.#entries.keys();
  }
  entries() {
    return this.#entries.entries();
  }
  has(id: string): boolean {
    return this.#entries.has(id);
  }
  set(id: string, value: T): this {
    this.#entries.set(id, value);
    return this;
  }
  delete(id: string): boolean {
    return this.#entries.delete(id);
  }
  clear(): void {
    this.#entries.clear();
  }
  get(id: string | null | undefined, { strict = false } = {}): T | undefined {
    const entry = this.#entries.get(id ?? "");
    if (strict && entry === undefined) throw new Error(`The id "${String(id)}" does not exist in the collection`);
    return entry;
  }
  getName(name: string): T | undefined {
    return this.find((entry) => (entry as { name?: string }).name === name);
  }
  find(test: (entry: T) => unknown): T | undefined {
    for (const entry of this) if (test(entry)) return entry;
    return undefined;
  }
  filter(test: (entry: T, index: number) => unknown): T[] {
    return this.contents.filter(test);
  }
  map<U>(transform: (entry: T, index: number) => U): U[] {
    return this.contents.map(transform);
  }
  reduce<U>(step: (sum: U, entry: T) => U, initial: U): U {
    return this.contents.reduce(step, initial);
  }
  some(test: (entry: T) => unknown): boolean {
    return this.find(test) !== undefined;
  }
  every(test: (entry: T) => unknown): boolean {
    return this.contents.every(test);
  }
  forEach(visit: (entry: T) => void): void {
    for (const entry of this) visit(entry);
  }
  toJSON(): T[] {
    return this.contents;
  }
}

export class WorldCollection<T extends ClientDocument> extends Collection<T> {
  constructor(readonly documentName: DocumentName) {
    super();
  }
}

export class Users extends WorldCollection<User> {
  get current(): User {
    return game.user;
  }
  get players(): User[] {
    return this.filter((user) => !user.isGM);
  }
  get activeGM(): User | null {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }
  getDesignatedUser(condition: (user: User) => boolean): User | null {
    return this.filter(condition).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

export class Scenes extends WorldCollection<Scene> {
  get active(): Scene | undefined {
    return this.find((scene) => scene.active);
  }
  get viewed(): Scene | undefined {
    return canvas.scene ?? undefined;
  }
  get current(): Scene | undefined {
    return this.viewed ?? this.active;
  }
}

/** All three getters depend on the scene that this client is viewing. */
export class CombatEncounters extends WorldCollection<Combat> {
  get combats(): Combat[] {
    return this.filter((combat) => !combat.scene || combat.scene === game.scenes.current);
  }
  get active(): Combat | undefined {
    return this.combats.find((combat) => combat.active);
  }
  get viewed(): Combat | null {
    return this.active ?? this.combats[0] ?? null;
  }
}

/** Every world collection, by the name of its documents. */
export const worldCollections = new Map<string, Collection<ClientDocument>>();
