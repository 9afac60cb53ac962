import { api } from "../../api";
import { history } from "../../foundry/storage/archive";
import type { Message } from "../../foundry/read/messages";
import { rawFlag } from "../../foundry/documents";
import { playedCombat } from "../../foundry/read/encounters";
import { latestRolls, recentMessages } from "../../foundry/read/recent";
import { setting } from "../../foundry/settings";
import { turnRefOn } from "../../foundry/record/rolls";
import { committed } from "../../foundry/storage/store";
import { onHook } from "../../util/hooks";
import type { Tier } from "../../rules/pouch/shards";
import type { Actions } from "../render/controls";
import { useEffect } from "../render/use-effect";
import { injuryActions } from "../sheet/injury";
import { welcomeActions } from "./welcome";
import { openRules } from "../rules/rules-window";
import { awaitsDamage, damageActions, damageNotesOf, hasDamageNotes } from "./damage-notes";
import { isRolling } from "./dice";
import { notesOf } from "./notes";
import { formOf, isMounted, mount, refresh, refreshAll, unmount } from "../render/slots";
import { render } from "../render/templates";
import { trayOf } from "./tray";

/** The message that an element of the log shows. */
export const messageOf = (element: HTMLElement): Message | undefined =>
  game.messages.get(element.dataset.messageId ?? "");

/** Whether a message may have a tray. It is asked of every message in the log, so it reads next to nothing. */
function mayBeOpen(message: Message): boolean {
  if (latestRolls().has(message)) return true;
  const stamp = turnRefOn(message);
  const combat = stamp && playedCombat();
  if (combat && combat.id === stamp.combat) return stamp.round >= combat.round - 1;
  return !!rawFlag(message, "hit") && recentMessages().slice(0, 20).includes(message);
}

/** Whether a message is one of the module's own cards, and still near the end of the log. */
const isNews = (message: Message): boolean =>
  !!rawFlag(message, "entry") && recentMessages().slice(0, 10).includes(message);

const actions: Actions = {
  ...damageActions,
  ...injuryActions,
  ...welcomeActions,
  useEffect,
  undo: ({ data: { id = "" } }) => api.undo(id),
  narrate: ({ data: { id = "" }, fields: { story = "" } }) => api.narrate(id, story),
  judgeSave: ({ data: { id = "", outcome } }) => api.judgeSave(id, outcome === "success"),
  outOfRange: ({ data: { id = "" } }) => api.outOfRange(id),
  applyArmed: ({ data: { id = "", message = "", roll } }) => api.applyArmed(id, { id: message }, Number(roll)),
  swapMiraculous: ({ data }) => api.swapMiraculous(data.tier as Tier),
  openRules: ({ data }) => openRules(data.page),
};

/** Draws the notes and the tray under one copy of a message. */
export function mountMessage(message: Message, element: HTMLElement): void {
  const id = message.id ?? "";
  const asked = (): boolean => formOf(id).get("tray") === "asked";
  unseen.unobserve(element);
  mount(id, element, {
    at: [[".message-content", "afterend"]],
    live: () => asked() || mayBeOpen(message) || isNews(message) || awaitsDamage(message),
    actions,
    draw(context, form) {
      if (!message.isContentVisible || isRolling(id)) return "";
      if (rawFlag(message, "welcome"))
        return render("chat/welcome", context.user.gm ? { buttons: true, ...context.settings } : undefined);
      const { notes, results } = notesOf(context, message, form);
      const tray = (asked() || (setting("trays") && mayBeOpen(message))) && trayOf(context, message, form);
      const damage = damageNotesOf(context, message);
      return render("chat/chat", notes.length || damage.length || tray ? { notes, results, damage, tray } : undefined);
    },
  });
}

/** The notes of older messages are drawn when they come near the view, so a long log costs nothing. */
const unseen = new IntersectionObserver(
  (sightings) => {
    for (const { isIntersecting, target } of sightings) {
      const message = isIntersecting && messageOf(target as HTMLElement);
      if (message) mountMessage(message, target as HTMLElement);
    }
  },
  { scrollMargin: "600px" } as IntersectionObserverInit,
);

const FRESH = "fate-shards-fresh";

/** The messages that the latest entry is about to post or rewrite, which play the reveal or the shatter. */
let fresh: string[] = [];

function onRender(message: Message, element: HTMLElement): void {
  const id = message.id ?? "";
  if (!isMounted(id) && !fresh.includes(id) && !mayBeOpen(message) && !isNews(message)) {
    const flagged = ["edits", "entry", "hit", "welcome"].some((key) => rawFlag(message, key));
    // A use that leaves its roll as it was, such as Halve Damage, is only in the ledger.
    if (flagged || history().touching(id).length || hasDamageNotes(message)) unseen.observe(element);
    return;
  }
  if (fresh.includes(id)) {
    element.classList.add(FRESH);
    // Left on, it would play again whenever the chat tab is shown.
    setTimeout(() => {
      fresh = fresh.filter((other) => other !== id);
      element.classList.remove(FRESH);
    }, 1500);
  }
  mountMessage(message, element);
  // An update rebuilds the message, which would drop a keyboard user at the top of the page.
  const focused = document.activeElement;
  const old = focused?.closest<HTMLElement>("[data-message-id]");
  if (old?.dataset.messageId !== id || !focused?.matches(":focus-visible")) return;
  const log = old.parentElement;
  requestAnimationFrame(() => {
    if (log?.contains(element)) element.querySelector<HTMLElement>(".fate-shards[tabindex]")?.focus();
  });
}

/** Adds notes and trays to chat. `hook` is the one that fires once a card is fully drawn. */
export function watchChat(hook = "renderChatMessageHTML"): void {
  onHook(hook, onRender);
  Hooks.on("deleteChatMessage", ({ id }) => unmount(id ?? ""));
  committed.on((entry) => {
    if (!entry || ["startSession", "import"].includes(entry.type) || (entry.type === "undo" && !entry.effect))
      refreshAll();
    if (!entry) return;
    fresh = entry.type === "use" ? [entry.id, entry.message ?? ""] : [entry.id];
    const touched = entry.touches.flatMap((key) => history().get(key.replace("of:", "")) ?? []);
    refresh(
      [entry, ...touched].flatMap(({ id, message, followUps = [] }) => [
        id,
        message ?? "",
        ...followUps.map((one) => one.message),
      ]),
      fresh,
    );
  });
}
