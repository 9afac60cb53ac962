import type { Snapshot } from "../../foundry/read/snapshot";
import { saved } from "../../foundry/storage/store";
import { openPouch } from "../pouch";
import type { Actions } from "../render/controls";
import type { FormState } from "../render/form-state";
import { formOf, mount } from "../render/slots";
import { render } from "../render/templates";
import { useEffect } from "../render/use-effect";
import { fallsOf } from "./fall";

const IDLE_MS = 8 * 60 * 60 * 1000;

/** Whether a session is open that nobody has touched for eight hours. */
export function isIdle(): boolean {
  const { table, ledger } = saved();
  const last = ledger.findLast(({ type }) => type !== "milestone");
  return table.session.open && Date.now() - (last?.time ?? 0) >= IDLE_MS;
}

function draw(context: Snapshot, form: FormState): string {
  const { settings } = context;
  const falls = fallsOf(context, form);
  const idle = form.get("idle") && isIdle() && (settings.shards || settings.heroPoints);
  return render("moments/prompt", falls.length || idle ? { falls, idle } : undefined);
}

const actions: Actions = {
  useEffect,
  newSession({ form }) {
    form.forget("idle");
    openPouch();
  },
};

/** Offers the way out to those who can pay when a character falls, and a new session to a GM who has been away. */
export function addPrompt(): void {
  if (game.user.isGM && isIdle()) formOf("prompt").toggle("idle");
  mount("prompt", document.body, { draw, actions });
}
