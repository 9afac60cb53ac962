import { type Data, getProperty } from "../../shared/objects";
import type { Manifest } from "../../shared/protocol";
import type { DocumentName, Source } from "../../shared/schema";
import { report } from "../harsh";
import { fetchText } from "../helpers/utils";
import { game } from "../state";
import { Collection } from "./collections";
import { type ClientDocument, documentClass } from "./document";

type PackEntry = NonNullable<Manifest["packs"]>[number];

/** A module's pack, read-only. Only the index is there until documents are asked for. */
export class CompendiumCollection extends Collection<ClientDocument> {
  readonly collection: string;
  readonly documentName: DocumentName;
  readonly title: string;
  readonly metadata: PackEntry & Data;
  readonly index: Collection<Source>;
  readonly locked = true;
  #loading: Promise<void> | undefined;

  constructor(packageName: string, entry: PackEntry, index: Source[]) {
    super();
    this.collection = `${packageName}.${entry.name}`;
    this.documentName = entry.type;
    this.title = entry.label;
    this.metadata = { ...entry, id: this.collection, packageName, packageType: "module" };
    this.index = new Collection(index.map((row) => [row._id, { ...row, uuid: this.getUuid(row._id) }]));
  }

  get visible(): boolean {
    const grants = Object.entries(this.metadata.ownership ?? { PLAYER: "OBSERVER" });
    return grants.some(([role, level]) => game.user.hasRole(role) && ["OBSERVER", "OWNER"].includes(level));
  }
  getUuid(id: string): string {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }
  getIndex(): Promise<Collection<Source>> {
    return Promise.resolve(this.index);
  }
  async getDocument(id: string): Promise<ClientDocument | null> {
    await this.getDocuments();
    return this.get(id) ?? null;
  }
  async getDocuments(query: Data = {}): Promise<ClientDocument[]> {
    await (this.#loading ??= this.#load());
    return this.filter((entry) => Object.entries(query).every(([key, value]) => getProperty(entry, key) === value));
  }

  async #load(): Promise<void> {
    for (const source of JSON.parse(await fetchText(`packs/${this.collection}.json`)) as Source[]) {
      if (!/^13\./.test(String(getProperty(source, "_stats.coreVersion")))) {
        report("pack", `${this.getUuid(source._id)} has no v13 _stats.coreVersion`);
      }
      this.set(source._id, new (documentClass(this.documentName))(source, { pack: this.collection }));
    }
  }
}
