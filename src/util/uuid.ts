/** A document. From Foundry v14 on, one that has not been saved has no uuid. */
export interface HasUuid {
  readonly uuid: string | null;
}

/** A document's uuid. That of an unsaved document is empty, which names nothing. */
export function uuidOf(doc: HasUuid): string;
export function uuidOf(doc: HasUuid | null | undefined): string | undefined;
export function uuidOf(doc: HasUuid | null | undefined): string | undefined {
  return doc ? (doc.uuid ?? "") : undefined;
}
