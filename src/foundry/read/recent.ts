import { parseMessage } from "../../systems/changes";
import { uuidOf } from "../../util/uuid";
import { type Message, sourceOf } from "./messages";
import { adapter } from "../documents";
import { rollerOf } from "./players";

/** How many messages back the module looks in chat. */
const WINDOW = 300;
/** Outside an encounter this many of the latest rolls are open, whoever made them. */
export const OPEN_ROLLS = 10;
/** Outside an encounter each creature's own latest roll is open too, within this many messages. */
export const OWN_LATEST_WITHIN = 50;

/** The end of the chat log, as it was when the log had `size` messages. */
interface Recent {
  size: number;
  messages: Message[];
  latest: Set<Message>;
}

const rolled = new WeakMap<Message, boolean>();
let known: Recent | undefined;

/** Whether a message holds a d20 or damage. */
export function isRolled(message: Message): boolean {
  let found = rolled.get(message);
  if (found === undefined) {
    const { d20s, damage } = parseMessage(adapter(), sourceOf(message));
    rolled.set(message, (found = d20s.length + damage.length > 0));
  }
  return found;
}

/** The rolls that are open outside an encounter, among messages that come newest first. */
function latestAmong(messages: Message[]): Set<Message> {
  const latest = new Set<Message>();
  const rollers = new Set<string | undefined>([undefined]);
  let rolls = 0;
  for (const [age, message] of messages.entries()) {
    if (rolls >= OPEN_ROLLS && age >= OWN_LATEST_WITHIN) break;
    if (!isRolled(message)) continue;
    const roller = uuidOf(rollerOf(message));
    if (rolls++ < OPEN_ROLLS || !rollers.has(roller)) latest.add(message);
    rollers.add(roller);
  }
  return latest;
}

function recent(): Recent {
  if (known?.size === game.messages.size) return known;
  const messages = game.messages.contents.slice(-WINDOW).reverse();
  return (known = { size: game.messages.size, messages, latest: latestAmong(messages) });
}

/** The end of the chat log, newest first. */
export const recentMessages = (): Message[] => recent().messages;

/** The ten latest rolls, and after them each other creature's latest, newest first. */
export const latestRolls = (): Set<Message> => recent().latest;

/** Keeps what is cached of the chat log up to date. */
export function watchRecent(): void {
  Hooks.on("deleteChatMessage", () => void (known = undefined));
  Hooks.on("updateChatMessage", (message) => {
    // Some modules post a card first and add its rolls later.
    if (rolled.get(message) === false && rolled.delete(message)) known = undefined;
  });
}
