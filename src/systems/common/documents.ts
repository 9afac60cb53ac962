/** The document of a chat message. It reaches what a card only points to: its action, or the card that asked for it. */
export const messageById = (id: unknown): ChatMessage.Implementation | undefined =>
  typeof id === "string" ? game.messages.get(id) : undefined;

/** Whether an actor is of the type that the known systems give to player characters. */
export const isCharacter = ({ type }: { type: string }): boolean => type === "character";

/** Whether a player posted a message. One whose author is gone counts as the GM's. */
export const isByPlayer = ({ author }: { author?: string | null }): boolean =>
  game.users.get(author ?? "")?.isGM === false;

/** The document with this uuid, if it is in the world. */
export const documentAt = (uuid?: string): unknown => uuid && foundry.utils.fromUuidSync(uuid, { strict: false });

export function tokenAt(uuid?: string): TokenDocument.Implementation | undefined {
  const token = documentAt(uuid);
  return token && token instanceof TokenDocument ? token : undefined;
}

/** The uuid of the actor who speaks in a message, as a list for a roll's `against`. */
export const speakersOf = (id: unknown): string[] => [messageById(id)?.speakerActor?.uuid ?? []].flat();

/** The data of a new card that has the author, speaker and audience of this one. */
export function cardLike(message: ChatMessage.Implementation): object {
  const { author, speaker, whisper, blind } = message.toObject();
  return { _id: foundry.utils.randomID(), author, speaker, whisper, blind };
}
