import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Data, isPlain, messageOf, randomID } from "../shared/objects";
import type { Write } from "../shared/protocol";
import type { Source } from "../shared/schema";
import { Store, type WorldData } from "../shared/store";
import { permits } from "./permissions";

export interface Versions {
  coreVersion: string;
  systemId: string;
  systemVersion: string;
}

const SAVE_DELAY = 500;

function load(file: string, systemId: string): WorldData {
  let saved: unknown;
  try {
    saved = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new Error(`Cannot read the world ${file}: ${messageOf(error)}`, { cause: error });
  }
  if (!isPlain(saved) || typeof saved.system !== "string" || !isPlain(saved.documents)) {
    throw new Error(`${file} is not a practice table world.`);
  }
  if (saved.system !== systemId) throw new Error(`${file} is a ${saved.system} world: pass --system ${saved.system}.`);
  return saved.documents;
}

/** The authoritative world: checks each write whole, then applies it. */
export class World {
  readonly store: Store;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    seed: WorldData,
    readonly versions: Versions,
    readonly file?: string,
  ) {
    this.store = new Store(file && existsSync(file) ? load(file, versions.systemId) : seed);
    this.save();
  }

  /** Returns the write as every client must apply it, or throws and changes nothing. */
  write(user: Source, request: Write): Write {
    const { action, documentName: name, parentUuid, options } = request;
    if (parentUuid && !this.store.find(parentUuid)) throw new Error(`The parent ${parentUuid} does not exist!`);
    const stamp = { ...this.versions, modifiedTime: Date.now(), lastModifiedBy: user._id };
    const seen = new Set<string>();

    const data = request.data.map((entry): Source => {
      const keepsId = action !== "create" || (options.keepId && entry._id);
      const _id = keepsId ? entry._id : randomID();
      const exists = this.store.get(name, _id, parentUuid);
      if (!/^[A-Za-z0-9]{16}$/.test(_id)) throw new Error(`"${_id}" is not a valid 16-character alphanumeric ID`);
      if (action !== "create" && !exists) throw new Error(`${name} "${_id}" does not exist!`);
      if (action === "create" && (exists ?? seen.has(_id))) {
        throw new Error(`The _id [${_id}] already exists within the ${name} collection`);
      }
      seen.add(_id);
      if (!permits(this.store, user, request, entry)) {
        throw new Error(`User ${String(user.name)} lacks permission to ${action} ${name} [${_id}]`);
      }
      if (action === "delete") return { _id };
      if (action === "update") return { ...entry, _stats: stamp };
      const origin = { compendiumSource: null, duplicateSource: null, exportSource: null, ...(entry._stats as Data) };
      return { ...entry, _id, _stats: { ...origin, ...stamp, createdTime: stamp.modifiedTime } };
    });

    const write = { ...request, data, options: { ...options, modifiedTime: stamp.modifiedTime } };
    this.store.apply(write);
    if (this.file) this.#timer ??= setTimeout(this.save, SAVE_DELAY);
    return write;
  }

  readonly save = (): void => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.file) return;
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(`${this.file}.tmp`, JSON.stringify({ system: this.versions.systemId, documents: this.store }));
    renameSync(`${this.file}.tmp`, this.file);
  };
}
