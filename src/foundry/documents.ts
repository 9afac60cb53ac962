import type { Patch } from "../util/patch";
import type { Adapter } from "../systems/adapter";
import { adapterFor } from "../systems";
import { attempt } from "../util/attempt";
import { MODULE_ID } from "../util/module-id";
import { at, stringsAt } from "../util/unknown";

/** What the module needs of any document. */
export interface Doc {
  id: string | null;
  uuid: string | null;
  name?: string | null;
  flags: unknown;
  update(changes: Patch, options?: object): Promise<unknown>;
}

/** This browser tab. One user can have several. */
export const TAB = foundry.utils.randomID();

/** Among the options of a write, this marks it as the module's, and as this tab's. */
export const AS_MODULE = { [MODULE_ID]: TAB };

export const adapter = (): Adapter => adapterFor(game.system.id);

export const gmIds = (): string[] => game.users.filter(({ isGM }) => isGM).map(({ id }) => id);

/** The path of one of the module's flags. */
export const flagPath = (key: string): string => `flags.${MODULE_ID}.${key}`;

export const rawFlag = (doc: { flags: unknown }, key: string): unknown => at(at(doc.flags, MODULE_ID), key);

/** The uuids of the transformed copies whose hit points this actor has taken back. */
export const formerForms = (actor: object): string[] => stringsAt(actor, flagPath("formerForms"));

/** The character who has reverted from the form with this uuid. A GM deletes the form then, and a player leaves it. */
function revertedFrom(uuid: string, found: unknown): Actor.Implementation | undefined {
  const system = adapter();
  if (!system.originalOf || !/^Actor\.\w+$/.test(uuid)) return undefined;
  const candidates = found instanceof Actor ? [system.originalOf(found as Actor.Implementation)] : game.actors.contents;
  return candidates.find((actor) => actor && formerForms(actor).includes(uuid));
}

/** The world's document with this uuid. What was done to a form that has reverted is now the character's. */
export function docAt(uuid: string): Doc | undefined {
  if (!/^(Actor|Scene|Combat|ChatMessage|JournalEntry)(\.\w{16}\.[A-Z]\w+)*\.\w{16}$/.test(uuid)) return undefined;
  // Foundry throws for a collection that the parent does not have. Its types accept only a literal uuid.
  const doc = attempt(() => foundry.utils.fromUuidSync(uuid as never, { strict: false }) as Doc | null) ?? undefined;
  return revertedFrom(uuid, doc) ?? doc;
}

/** The actor with this uuid, or the actor of that token. */
export function actorAt(uuid: string): Actor.Implementation | undefined {
  const doc: unknown = docAt(uuid);
  return doc instanceof Actor ? doc : doc instanceof TokenDocument ? (doc.actor ?? undefined) : undefined;
}

/** Whether Foundry's windows may show what a patch changes. The module's own flags are shown only by its slots. */
export const needsRender = (patch: Patch): boolean => Object.keys(patch).some((path) => !path.startsWith(flagPath("")));

/** Updates a document as the module. Undefined takes a key away, in this generation's spelling. */
export function updateDocument(doc: object, patch: Patch, options?: object): Promise<unknown> {
  const spelled = Object.entries(patch).map(([path, value]): [string, unknown] => {
    if (value !== undefined) return [path, value];
    return game.release.generation > 13 ? [path, at(globalThis, "_del")] : [path.replace(/[^.]+$/, "-=$&"), null];
  });
  // A message gets its slots only as it is rendered.
  const render = doc instanceof ChatMessage || needsRender(patch);
  return (doc as Doc).update(Object.fromEntries(spelled), { render, ...options, ...AS_MODULE });
}

/** The tab that made an update as the module, if one did. */
export const writerOf = (options: unknown): unknown => at(options, MODULE_ID);

/** A window's root element. That of a V1 window comes wrapped in jQuery. */
export const rootOf = (app: unknown): HTMLElement | undefined =>
  at(app, at(app, "element.jquery") ? "element.0" : "element") as HTMLElement | undefined;

/** Whether this is Foundry's page for broadcasts. It gets only what anyone may know, and nothing to click. */
export const isStream = (): boolean => game.view === "stream";
