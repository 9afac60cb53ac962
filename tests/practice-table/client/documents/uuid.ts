import type { Data } from "../../shared/objects";
import { game } from "../state";
import { worldCollections } from "./collections";
import type { ClientDocument } from "./document";

export function parseUuid(uuid: string) {
  const parts = uuid.split(".");
  const pack = parts[0] === "Compendium" ? parts.splice(0, 3).slice(1).join(".") : undefined;
  const [primaryType = "", primaryId = "", ...embedded] = parts;
  const collection = pack ? game.packs.get(pack) : worldCollections.get(primaryType);
  return { uuid, pack, collection, primaryType, primaryId, embedded, type: parts.at(-2), id: parts.at(-1) };
}

/** The document, if this client has it loaded. */
export function resolveUuid(uuid: string): ClientDocument | null {
  const { collection, primaryId, embedded } = parseUuid(uuid);
  let document = collection?.get(primaryId);
  for (let i = 0; i < embedded.length; i += 2) {
    document = document?.getEmbeddedDocument(embedded[i] ?? "", embedded[i + 1] ?? "");
  }
  return document ?? null;
}

export async function fromUuid(uuid?: string | null): Promise<ClientDocument | null> {
  if (!uuid) return null;
  const { pack, primaryId } = parseUuid(uuid);
  await game.packs.get(pack)?.getDocument(primaryId);
  return resolveUuid(uuid);
}

/** For a compendium document that is not loaded, gives its index entry. */
export function fromUuidSync(uuid?: string | null, { strict = true } = {}): ClientDocument | Data | null {
  if (!uuid) return null;
  const { pack, primaryId, embedded } = parseUuid(uuid);
  if (pack && embedded.length && strict) throw new Error(`fromUuidSync cannot get the embedded document ${uuid}`);
  return resolveUuid(uuid) ?? (embedded.length ? null : (game.packs.get(pack)?.index.get(primaryId) ?? null));
}
