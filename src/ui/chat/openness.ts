/** Quick guesses at whether a message needs drawing. Every message in the log is asked, so they read next to nothing. */
import { rawFlag } from "../../foundry/documents";
import { playedCombat } from "../../foundry/read/encounters";
import type { Message } from "../../foundry/read/messages";
import { latestRolls, recentMessages } from "../../foundry/read/recent";
import { turnRefOn } from "../../foundry/read/roll-notes";
import { history } from "../../foundry/storage/store";
import { hasDamageNotes } from "./damage-notes";

/** How many messages back a report of a hit can have a tray, and one of the module's cards follows every change. */
const HIT_WITHIN = 20;
const NEWS_WITHIN = 10;
/** About how many messages the sidebar shows at once. */
const IN_VIEW = 4;

const isAmongLatest = (message: Message, count: number): boolean =>
  recentMessages().lastIndexOf(message, count - 1) >= 0;

/** Whether a message is surely in view when the log is at its end. */
export const isAtEnd = (message: Message): boolean => isAmongLatest(message, IN_VIEW);

/** Whether a roll is from this round or the last of the combat being played. Undefined if it is not from that combat. */
function isOfRecentRound(message: Message): boolean | undefined {
  const combat = rawFlag(message, "turn") ? playedCombat() : undefined;
  if (!combat) return undefined;
  const turn = turnRefOn(message);
  return turn?.combat === combat.id ? turn.round >= combat.round - 1 : undefined;
}

/** Whether a message may have a tray. */
export const mayBeOpen = (message: Message): boolean =>
  latestRolls().has(message) ||
  (isOfRecentRound(message) ?? (!!rawFlag(message, "hit") && isAmongLatest(message, HIT_WITHIN)));

/** Whether a message is one of the module's own cards, and still near the end of the log. */
export const isNews = (message: Message): boolean => !!rawFlag(message, "entry") && isAmongLatest(message, NEWS_WITHIN);

const NOTED_FLAGS = ["edits", "entry", "welcome"];

/** Whether a message may have notes. A use that leaves its roll as it was, such as Halve Damage, is only in the ledger. */
export const mayHaveNotes = (message: Message): boolean =>
  NOTED_FLAGS.some((key) => rawFlag(message, key)) ||
  history().touching(message.id ?? "").length > 0 ||
  hasDamageNotes(message);
