import { api } from "../../api";
import { history } from "../../foundry/storage/archive";
import type { Message } from "../../foundry/read/messages";
import { rawFlag } from "../../foundry/documents";
import { playedCombat } from "../../foundry/read/encounters";
import { latestRolls, recentMessages } from "../../foundry/read/recent";
import type { Snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { turnRefOn } from "../../foundry/record/rolls";
import { committed } from "../../foundry/storage/store";
import { onHook } from "../../util/hooks";
import type { Tier } from "../../rules/pouch/shards";
import type { Actions } from "../render/controls";
import type { FormState } from "../render/form-state";
import { useEffect } from "../render/use-effect";
import { injuryActions } from "../sheet/injury";
import { welcomeActions } from "./welcome";
import { openRules } from "../rules/rules-window";
import { awaitsDamage, damageActions, damageNotesOf, hasDamageNotes } from "./damage-notes";
import { isRolling } from "./dice";
import { notesOf } from "./notes";
import { formOf, isMounted, mount, refresh, refreshAll, thisMoment, unmount } from "../render/slots";
import { render } from "../render/templates";
import { ASKED, TRAY, trayOf } from "./tray";
import { rollsOf, type TrayRoll } from "./tray-rolls";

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
  openRules: () => openRules(),
};

const isAsked = (form: FormState): boolean => form.get(TRAY) === ASKED;

const showsTrays = (message: Message): boolean => setting("trays") && mayBeOpen(message);

/** The rolls of the tray under a message: all if it was asked for, else those with no place of their own in the card. */
function rollsUnder(context: Snapshot, message: Message, element: HTMLElement, form: FormState): TrayRoll[] {
  if (isAsked(form)) return rollsOf(context, message, true);
  const rolls = showsTrays(message) ? rollsOf(context, message, false) : [];
  return rolls.filter(({ mount }) => !mount || !element.querySelector(mount));
}

/** Gives a tray of its own to each roll that the game system has named a place for, such as a target's row. */
function mountRowTrays(message: Message, element: HTMLElement, live: () => boolean): void {
  const id = message.id ?? "";
  const selectors = new Set(
    thisMoment()
      .world.open(message)
      .card.d20s.flatMap(({ mount }) => mount ?? []),
  );
  for (const [place, selector] of [...selectors].entries()) {
    const draw = (context: Snapshot, form: FormState): string => {
      if (!message.isContentVisible || isRolling(id) || isAsked(form) || !showsTrays(message)) return "";
      const rolls = rollsOf(context, message, false).filter(({ mount }) => mount === selector);
      return render("chat/tray", trayOf(context, message, rolls, form, `row${place}`));
    };
    const row = element.querySelector<HTMLElement>(selector);
    if (row) mount(id, row, { draw, actions, live });
  }
}

/** Draws the notes and the tray under one copy of a message. */
export function mountMessage(message: Message, element: HTMLElement): void {
  const id = message.id ?? "";
  const live = (): boolean => isAsked(formOf(id)) || mayBeOpen(message) || isNews(message) || awaitsDamage(message);
  unseen.unobserve(element);
  if (mayBeOpen(message)) mountRowTrays(message, element, live);
  mount(id, element, {
    at: [[".message-content", "afterend"]],
    live,
    actions,
    draw(context, form, host) {
      if (!message.isContentVisible || isRolling(id)) return "";
      if (rawFlag(message, "welcome"))
        return render("chat/welcome", context.user.gm ? { buttons: true, ...context.settings } : undefined);
      const { notes, results } = notesOf(context, message, form);
      const tray = trayOf(context, message, rollsUnder(context, message, host, form), form);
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
}

/** Adds notes and trays to chat. `hook` is the one that fires once a card is fully drawn. */
export function watchChat(hook = "renderChatMessageHTML"): void {
  onHook(hook, onRender);
  // Some modules add their rows to a card only after it has been drawn.
  Hooks.on("fate-shards.cardChanged", onRender);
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
