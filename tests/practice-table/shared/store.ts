import { applyChanges, type Data, deepClone } from "./objects";
import type { Write } from "./protocol";
import {
  type DocumentName,
  embeddedField,
  type Source,
  syntheticSource,
  withDefaults,
  WORLD_DOCUMENTS,
} from "./schema";

export type WorldData = Partial<Record<DocumentName, Source[]>>;

function lastStep(uuid: string): { parent: string | null; name: DocumentName; id: string } {
  const parts = uuid.split(".");
  const [name, id = ""] = parts.splice(-2);
  return { parent: parts.join(".") || null, name: name as DocumentName, id };
}

/** A world's source data. The server and every client hold one and apply the same writes in the same order. */
export class Store {
  readonly #collections = new Map<DocumentName, Map<string, Source>>();

  constructor(world: WorldData) {
    for (const name of WORLD_DOCUMENTS) this.#collections.set(name, new Map(world[name]?.map((s) => [s._id, s])));
  }

  collection(name: DocumentName): Map<string, Source> {
    const collection = this.#collections.get(name);
    if (!collection) throw new Error(`${name} documents need a parent`);
    return collection;
  }

  get(name: DocumentName, id: unknown, parentUuid: string | null = null): Source | undefined {
    if (typeof id !== "string") return undefined;
    if (!parentUuid) return this.collection(name).get(id);
    const parent = this.find(parentUuid);
    if (!parent) return undefined;
    if (name !== "Actor") {
      return (parent[embeddedField(lastStep(parentUuid).name, name)] as Source[]).find((source) => source._id === id);
    }
    const base = this.get("Actor", parent.actorId);
    return base && syntheticSource(base, parent);
  }

  find(uuid: string): Source | undefined {
    const { parent, name, id } = lastStep(uuid);
    return this.get(name, id, parent);
  }

  apply({ action, documentName: name, parentUuid, data, options }: Write): void {
    for (const entry of data) {
      if (action === "update") this.#update(name, entry, parentUuid);
      else if (parentUuid) {
        const list = this.#list(name, parentUuid);
        const index = list.findIndex((source) => source._id === entry._id);
        if (action === "create") list.push(deepClone(entry));
        else if (index >= 0) list.splice(index, 1);
      } else if (action === "create") this.collection(name).set(entry._id, deepClone(entry));
      else this.collection(name).delete(entry._id);
      if (name === "Combat" && entry.active) this.#deactivateCombatsBut(entry._id);
    }
    // A write to a combatant sets the turn that its sender worked out, however long ago that was.
    const combat = name === "Combatant" && parentUuid ? this.find(parentUuid) : undefined;
    if (combat && "combatTurn" in options) combat.turn = options.combatTurn;
  }

  #update(name: DocumentName, entry: Source, parentUuid: string | null): void {
    const { combatants, ...own } = entry;
    applyChanges(this.#writable(name, entry._id, parentUuid), own);
    for (const changes of (combatants ?? []) as Source[]) {
      const combat = `Combat.${entry._id}`;
      // Sent through their Combat, changes to a combatant that is gone make a new, blank one.
      if (this.get("Combatant", changes._id, combat)) this.#update("Combatant", changes, combat);
      else this.#list("Combatant", combat).push(withDefaults("Combatant", changes) as Source);
    }
  }

  /** A world has at most one active combat. */
  #deactivateCombatsBut(id: string): void {
    for (const combat of this.collection("Combat").values()) combat.active = combat._id === id;
  }

  toJSON(): WorldData {
    return Object.fromEntries([...this.#collections].map(([name, sources]) => [name, [...sources.values()]]));
  }

  /** The stored object that a change to this document lands in: the token's delta, for a synthetic actor. */
  #writable(name: DocumentName, id: string, parentUuid: string | null): Data {
    let target: unknown;
    if (!parentUuid) target = this.get(name, id);
    else if (name === "Actor") target = this.find(parentUuid)?.delta;
    else target = this.#list(name, parentUuid).find((source) => source._id === id);
    if (!target) throw new Error(`${name} "${id}" does not exist!`);
    return target as Data;
  }

  #list(name: DocumentName, parentUuid: string): Source[] {
    const step = lastStep(parentUuid);
    const field = embeddedField(step.name, name);
    const holder = this.#writable(step.name, step.id, step.parent);
    // A delta takes its own copy of an embedded collection the first time that is written to.
    holder[field] ??= this.find(parentUuid)?.[field];
    return holder[field] as Source[];
  }
}
