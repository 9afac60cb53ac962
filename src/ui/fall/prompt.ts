import type { Snapshot } from "../../foundry/read/snapshot";
import { openPouch } from "../pouch";
import { isIdle } from "../pouch/idle";
import type { Actions } from "../controls/controls";
import type { FormState } from "../controls/form-state";
import { mount, refresh } from "../controls/slots";
import { render } from "../controls/templates";
import { useEffect } from "../cards/use-effect";
import { fallsOf, PROMPT } from "./fall";
import { fallView } from "./fall-view";

function draw(context: Snapshot, form: FormState): string {
  const { settings } = context;
  const falls = fallsOf(context).flatMap((fall) => fallView(context, fall) ?? []);
  const asksGm = context.user.gm && (settings.shards || settings.heroPoints) && isIdle();
  // The answer holds until there has been play again.
  if (!asksGm) form.forget("answered");
  const idle = asksGm && !form.get("answered");
  return render("fall/prompt", falls.length || idle ? { falls, idle } : undefined);
}

const actions: Actions = {
  useEffect,
  leave({ data: { name = "", state = "" }, form }) {
    form.set(name, state);
    // The cards elsewhere on the page come and go with the panel.
    refresh();
  },
  newSession({ form }) {
    form.set("answered", "on");
    openPouch();
  },
};

/** Offers the way out to those who can pay when a character falls, and a new session to a GM who has been away. */
export function addPrompt(): void {
  // It stands before the stage, whose styles make way for it.
  mount(PROMPT, document.body, { draw, actions, at: [[".fate-shards-stage", "beforebegin"]] });
}
