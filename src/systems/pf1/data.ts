/** What several parts of the adapter ask of the system's cards and classes. */
import { stringAt } from "../../util/unknown";
import { messageById } from "../common/documents";
import type { Action, ActorMembers, SystemApi } from "./system";

/** Where an action's card keeps its attacks, each with `attack`, `critConfirm` and `damage`. `message.rolls` is empty there. */
export const ATTACKS = "system.rolls.attacks";

/** The uuid of the card that asked for a check. */
export const referenceOf = (message: unknown): string | undefined => stringAt(message, "system.reference");

/** The card with this uuid. */
export const cardAt = (reference?: string): ChatMessage.Implementation | undefined =>
  messageById(reference?.split(".")[1]);

/** The uuid of the actor whose card asked for a check, as a list for its `against`. */
export const askersAt = (reference?: string): string[] =>
  [stringAt(cardAt(reference)?._source, "system.actor") ?? []].flat();

/** The action that a card came from, unless its item is gone. */
export const actionOf = (message?: ChatMessage.Implementation): Action | undefined =>
  (message as { actionSource?: Action | null } | undefined)?.actionSource ?? undefined;

/** The global `pf1`. The self-check looks for each member that is used. */
export const systemApi = (): SystemApi => (globalThis as object as { pf1: SystemApi }).pf1;

/** An actor with the members that the system's own class gives it. */
export const asSystemActor = (actor: Actor.Implementation): ActorMembers => actor as object as ActorMembers;
