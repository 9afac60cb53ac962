/** Reads what was noted on a roll as it was posted. */
import * as v from "valibot";
import { TurnRef } from "../../rules/model/places";
import { stringsAt } from "../../util/unknown";
import { flagPath, rawFlag } from "../documents";
import { saved } from "../storage/store";
import type { Message } from "./messages";
import { recentMessages } from "./recent";

export function turnRefOn(message: Message): TurnRef | undefined {
  const turn = rawFlag(message, "turn");
  return turn && v.is(TurnRef, turn) ? turn : undefined;
}

/**
 * Whether a roll was made in an earlier session. Version 1.1.0 noted no session on a roll, so one of those counts as
 * earlier if it stands before the card that began this session.
 */
export function isOfEarlierSession(message: Message): boolean {
  const { number, id } = saved().table.session;
  const session = rawFlag(message, "session");
  if (typeof session === "number") return session < number;
  const dealAge = recentMessages().findIndex((other) => other.id === id);
  return dealAge >= 0 && !recentMessages().slice(0, dealAge).includes(message);
}

/** Whether an effect was armed already when a roll was posted. */
export const wasArmedBefore = (message: Message, armed: string): boolean =>
  stringsAt(message, flagPath("armed")).includes(armed);
