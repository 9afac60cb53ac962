import { at } from "../../util/unknown";
import { isTurnedOn } from "./data";

/** Whether the world keeps a token's name from players: it is not of the party, and shows them no nameplate. */
export function hidesTokenName(actor: Actor.Implementation, { displayName }: { displayName: unknown }): boolean {
  if (!isTurnedOn("tokens.nameVisibility") || at(actor, "alliance") === "party") return false;
  return displayName !== CONST.TOKEN_DISPLAY_MODES.HOVER && displayName !== CONST.TOKEN_DISPLAY_MODES.ALWAYS;
}

export const hidesName = (actor: Actor.Implementation, token?: TokenDocument.Implementation): boolean =>
  hidesTokenName(actor, token ?? actor.prototypeToken);
