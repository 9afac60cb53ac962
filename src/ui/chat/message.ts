/** What the module adds to one chat message: notes on what was used, and the trays of what still can be. */
import { api } from "../../api";
import { isStream, rawFlag } from "../../foundry/documents";
import type { Message } from "../../foundry/read/messages";
import { publicly, type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import type { Tier } from "../../rules/model/shards";
import type { Actions, Click } from "../controls/controls";
import type { FormState } from "../controls/form-state";
import { formOf, mount, refreshAll, thisMoment } from "../controls/slots";
import { render } from "../controls/templates";
import { useEffect } from "../cards/use-effect";
import { injuryActions } from "../holdings/injury";
import { awaitsDamage, damageActions, damageNotesOf } from "./damage-notes";
import { isRolling } from "../stage/dice";
import { notesOf } from "./notes";
import { isNews, mayBeOpen } from "./openness";
import { ASKED, TRAY, trayOf, traysOf } from "./tray";
import { rollsOf, type TrayRoll } from "./tray-rolls";
import { notify, t } from "../words/text";
import { undoView } from "../words/undo";
import { drawWelcome, welcomeActions } from "./welcome";

/** The message that an element of the log shows. */
export const messageOf = (element: HTMLElement): Message | undefined =>
  game.messages.get(element.dataset.messageId ?? "");

/** Undoes only what the button said it would. If more has come to depend on it since it was drawn, it is drawn anew. */
function undoAsShown({ data: { id = "", shown = "" } }: Click): unknown {
  const context = snapshot();
  const entry = context.history.get(id);
  const { undo } = entry ? undoView(context, entry, true) : {};
  if (!undo || undo.follows === shown) return api.undo(id);
  notify("info", t("ledger.undoChanged"));
  refreshAll();
  return undefined;
}

const actions: Actions = {
  ...damageActions,
  ...injuryActions,
  ...welcomeActions,
  useEffect,
  undo: undoAsShown,
  narrate: ({ data: { id = "" }, fields: { story = "" } }) => api.narrate(id, story),
  judgeSave: ({ data: { id = "", outcome } }) => api.judgeSave(id, outcome === "success"),
  outOfRange: ({ data: { id = "" } }) => api.outOfRange(id),
  applyArmed: ({ data: { id = "", message = "", roll } }) => api.applyArmed(id, { id: message }, Number(roll)),
  swapMiraculous: ({ data }) => api.swapMiraculous(data.tier as Tier),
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
      .parsed.d20s.flatMap(({ mount }) => mount ?? []),
  );
  for (const [place, selector] of [...selectors].entries()) {
    const draw = (context: Snapshot, form: FormState): string => {
      if (isWithheld(message) || isAsked(form) || !showsTrays(message)) return "";
      const rolls = rollsOf(context, message, false).filter(({ mount }) => mount === selector);
      return render("chat/tray", trayOf(context, message, rolls, form, `row${place}`));
    };
    const row = element.querySelector<HTMLElement>(selector);
    if (row) mount(id, row, { draw, actions, live });
  }
}

/** Whether this user may not see a message's result, or not until its 3D dice have landed. */
export function isWithheld(message: Message): boolean {
  return !message.isContentVisible || isRolling(message.id ?? "");
}

function drawNotes(context: Snapshot, message: Message, form: FormState): string {
  const damage = damageNotesOf(context, message);
  const damageFacts = damage.flatMap(({ facts }) => facts);
  const { notes, results } = notesOf(context, message, form, damageFacts);
  const framed = !notes.some(({ own }) => own);
  return render("chat/notes", notes.length || damage.length ? { notes, results, damage, framed } : undefined);
}

function drawUnder(context: Snapshot, message: Message, element: HTMLElement, form: FormState): string {
  if (isWithheld(message)) return "";
  if (isStream()) return drawNotes(publicly(), message, form);
  if (rawFlag(message, "welcome")) return drawWelcome(context);
  const trays = traysOf(context, message, rollsUnder(context, message, element, form), form);
  return drawNotes(context, message, form) + trays.map((tray) => render("chat/tray", tray)).join("");
}

/** Draws the notes and the trays in one copy of a message. */
export function mountMessage(message: Message, element: HTMLElement): void {
  const id = message.id ?? "";
  const live = (): boolean => mayBeOpen(message) || isNews(message) || awaitsDamage(message) || isAsked(formOf(id));
  if (mayBeOpen(message) && !isStream()) mountRowTrays(message, element, live);
  mount(id, element, {
    at: [[".message-content", "afterend"]],
    draw: (context, form, host) => drawUnder(context, message, host, form),
    actions,
    live,
  });
}

/** Unfolds a message's tray, even on a closed roll or with trays turned off. */
export function showTray(element: HTMLElement, confirming?: string): void {
  const message = messageOf(element);
  if (!message) return;
  const form = formOf(message.id ?? "");
  form.set(TRAY, ASKED);
  form.awaitSecondClick(confirming);
  mountMessage(message, element);
}
