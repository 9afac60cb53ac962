import type { Message } from "../../foundry/read/messages";
import { history, committed } from "../../foundry/storage/store";
import { type Entry, isDeal } from "../../rules/model/entry";
import { answeredBy } from "../../rules/model/history";
import { sees } from "../../rules/sides";
import type { Adapter } from "../../systems/adapter";
import { onHook } from "../../util/hooks";
import { isMounted, refresh, refreshAll, unmount } from "../controls/slots";
import { messageOf, mountMessage } from "./message";
import { isAtEnd, mayBeOpen, mayHaveNotes } from "./openness";

/** Older messages are drawn when they come near the view, so a long log costs next to nothing. */
const unseen = new IntersectionObserver(
  (sightings) => {
    for (const { target } of sightings.filter(({ isIntersecting }) => isIntersecting)) {
      const message = messageOf(target as HTMLElement);
      unseen.unobserve(target);
      if (message) mountMessage(message, target as HTMLElement);
    }
  },
  // The DOM's types do not have this option yet.
  { scrollMargin: "600px" } as IntersectionObserverInit,
);

const FRESH = "fate-shards-fresh";
const FRESH_MS = 1500;

/** The messages that the latest entry is about to post or rewrite. They play its animation. */
let fresh: string[] = [];

function animate(id: string, element: HTMLElement): void {
  element.classList.add(FRESH);
  // Left on, the class would play it again whenever the chat tab is shown.
  setTimeout(() => {
    fresh = fresh.filter((other) => other !== id);
    element.classList.remove(FRESH);
  }, FRESH_MS);
}

/** Messages that have changed. A new copy of one replaces a copy that may be in view, so it is drawn at once. */
const updated = new WeakSet<Message>();

function onRender(message: Message, element: HTMLElement): void {
  const id = message.id ?? "";
  const isFresh = fresh.includes(id);
  if (isFresh) animate(id, element);
  if (isFresh || (isMounted(id) && updated.has(message))) mountMessage(message, element);
  else if (isMounted(id) || mayBeOpen(message) || mayHaveNotes(message)) {
    if (isAtEnd(message)) mountMessage(message, element);
    else unseen.observe(element);
  }
}

/** Draws on an element that has gained the rows that trays go into. Some modules add those after a card is drawn. */
export function redrawMessage(message: Message, element: HTMLElement): void {
  updated.add(message);
  onRender(message, element);
}

/** Whether an entry can change what any message says, or whether its Undo would be refused. */
const reachesEveryMessage = (entry: Entry): boolean =>
  (isDeal(entry) && entry.type !== "reward") ||
  ["import", "setRules", "endSession"].includes(entry.type) ||
  (entry.type === "undo" && !entry.effect);

/** The messages that an entry is shown on, and those of the entries that it answers or undoes. */
function messagesOf(entry: Entry): string[] {
  const answered = answeredBy(entry).flatMap((id) => history().get(id) ?? []);
  return [entry, ...answered].flatMap(({ id, message = "", followUps = [] }) => [
    id,
    message,
    ...followUps.map((followUp) => followUp.message),
  ]);
}

/** Redraws what an entry has changed. Without one, the table has changed in some unknown way. */
function onCommitted(entry?: Entry): void {
  if (!entry || reachesEveryMessage(entry)) refreshAll();
  if (!entry) return;
  fresh = entry.type === "use" && sees(game.user.id, entry) ? [entry.id, entry.message ?? ""] : [entry.id];
  // The card that began the session has the session's id. The first use ends its Undo.
  refresh([...messagesOf(entry), entry.session], fresh);
}

/** A recap is the last thing in the log, so what it unfolds would lie out of sight. */
function showUnfolded({ target }: Event): void {
  const fold = target as HTMLElement;
  if (fold.matches(".fate-shards details[open]:focus-within")) fold.scrollIntoView({ block: "nearest" });
}

/** Adds notes and trays to chat, and has the adapter correct the system's own cards. */
export function watchChat({ renderHook = "renderChatMessageHTML", correctCard }: Adapter): void {
  // In a listener of its own, a card that the adapter fails on still gets its notes.
  if (correctCard)
    onHook(renderHook, (message: Message, card: HTMLElement) => correctCard(message, card, redrawMessage));
  onHook(renderHook, onRender);
  Hooks.on("updateChatMessage", (message) => void updated.add(message));
  Hooks.on("deleteChatMessage", ({ id }) => unmount(id ?? ""));
  committed.on(onCommitted);
  document.addEventListener("toggle", showUnfolded, { capture: true });
}
