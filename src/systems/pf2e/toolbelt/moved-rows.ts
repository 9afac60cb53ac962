/**
 * Rolling a spell's damage moves its rows to the damage card. The record of what was bought for them goes along, so that
 * it can still be undone. The ledger knows such a save by its first card, so it takes nothing more on the second.
 */
import { at, stringAt, stringsAt } from "../../../util/unknown";
import type { MessageData } from "../../adapter";
import { messageById } from "../../common/documents";
import { ownFlag } from "../flags";
import { rowsOf } from "./data";

/** The option of a row's roll that names the card on which it was changed. */
const CHANGED_ON = "fateShardsChangedOn";

const EDITS = ownFlag("edits");
const MOVED = ownFlag("changedRows");

/** The option for the roll of a row that is being changed on this card. */
export const markChanged = ({ _id }: MessageData): object => ({ [CHANGED_ON]: _id });

export const wasChangedBeforeMoving = (message: MessageData, tokenId: string): boolean =>
  stringsAt(message, MOVED).includes(tokenId);

/** Gives a new card the record of changes from the card that its rows came from. */
export function takeOverChanges(card: ChatMessage.Implementation): void {
  const changed = rowsOf(card)
    .map(({ tokenId, data }) => ({ tokenId, on: stringAt(data.options, CHANGED_ON) }))
    .filter(({ on }) => on);
  if (!changed.length) return;
  const record = at(messageById(changed[0]?.on), EDITS);
  card.updateSource({ [MOVED]: changed.map(({ tokenId }) => tokenId) });
  // The record names fields by their paths. A damage card keeps its rows under "null", whatever the spell's variant.
  const moved = record && JSON.stringify(record).replace(/saveVariants\.\w+\./g, "saveVariants.null.");
  if (typeof moved === "string") card.updateSource({ [EDITS]: JSON.parse(moved) as unknown });
}
