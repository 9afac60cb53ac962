import { parseMessage } from "../../systems/d20/changes";
import type { Message } from "./messages";
import { adapter } from "../documents";

/** How far back the module looks in chat, and how many rolls stay open outside an encounter (B4). */
const WINDOW = 300;
export const OPEN_ROLLS = 10;

const rolled = new WeakMap<Message, boolean>();
let known: { size: number; messages: Message[]; latest: Set<Message> } | undefined;

/** Whether a message holds a d20 or damage. */
export function isRolled(message: Message): boolean {
  let found = rolled.get(message);
  if (found === undefined) {
    const { d20s, damage } = parseMessage(adapter(), message._source as never);
    rolled.set(message, (found = d20s.length + damage.length > 0));
  }
  return found;
}

function recent(): NonNullable<typeof known> {
  const { size } = game.messages;
  if (known?.size === size) return known;
  const messages = game.messages.contents.slice(-WINDOW).reverse();
  const latest = new Set<Message>();
  for (const message of messages) if (latest.size < OPEN_ROLLS && isRolled(message)) latest.add(message);
  return (known = { size, messages, latest });
}

/** The end of the chat log, newest first. */
export const recentMessages = (): Message[] => recent().messages;

/** The ten latest rolls, newest first. */
export const latestRolls = (): Set<Message> => recent().latest;

export function watchRecent(): void {
  Hooks.on("deleteChatMessage", () => void (known = undefined));
  Hooks.on("updateChatMessage", (message) => {
    // Some modules post a card first and add its rolls later.
    if (rolled.get(message) === false && rolled.delete(message)) known = undefined;
  });
}
