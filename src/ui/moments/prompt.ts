import type { Snapshot } from "../../foundry/read/snapshot";
import { history } from "../../foundry/storage/archive";
import { saved } from "../../foundry/storage/store";
import { openPouch } from "../pouch";
import type { Actions } from "../render/controls";
import type { FormState } from "../render/form-state";
import { mount } from "../render/slots";
import { render } from "../render/templates";
import { useEffect } from "../render/use-effect";
import { fallsOf } from "./fall";

const IDLE_MS = 8 * 60 * 60 * 1000;

/** Whether a session is open that nobody has touched for eight hours. */
export function isIdle(): boolean {
  if (!saved().table.session.open) return false;
  // Levelling up between sessions is no sign of play.
  for (const { type, time } of history().newest()) if (type !== "milestone") return Date.now() - time >= IDLE_MS;
  return true;
}

function draw(context: Snapshot, form: FormState): string {
  const { settings } = context;
  const falls = fallsOf(context, form);
  const asksGm = context.user.gm && (settings.shards || settings.heroPoints) && isIdle();
  // The answer holds until there has been play again.
  if (!asksGm) form.forget("answered");
  const idle = asksGm && !form.get("answered");
  return render("moments/prompt", falls.length || idle ? { falls, idle } : undefined);
}

const actions: Actions = {
  useEffect,
  newSession({ form }) {
    form.set("answered", "on");
    openPouch();
  },
};

/** Offers the way out to those who can pay when a character falls, and a new session to a GM who has been away. */
export function addPrompt(): void {
  mount("prompt", document.body, { draw, actions });
}
