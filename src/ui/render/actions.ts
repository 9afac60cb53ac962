import { api } from "../../api";
import type { Result } from "../../api-types";
import { callAt } from "../../util/unknown";
import { pref, prefs, pressed } from "./form-state";
import { redraw, refresh } from "./slots";
import { notify } from "./text";

type Action = (...args: string[]) => unknown;

/** What `data-call="name arg arg"` can name besides the API's own functions. */
export const actions: Record<string, Action> = {};

/** How long a card waits for its second click. */
const CONFIRM_MS = 15_000;
let confirmTimer: number | undefined;

/** Marks a button as waiting for its second click, or none. */
export function awaitSecondClick(key = ""): void {
  pressed.confirming = key;
  clearTimeout(confirmTimer);
  if (key) confirmTimer = window.setTimeout(() => awaitSecondClick(), CONFIRM_MS);
  refresh();
}

/** Empties a field that has been sent, wherever it shows. */
export function forget(key: string): void {
  if (!prefs.delete(key)) return;
  for (const field of document.querySelectorAll<HTMLInputElement>(".fate-shards [data-pref]")) {
    if (field.dataset.pref !== key) continue;
    field.value = field.type === "checkbox" ? field.value : (field.getAttribute("value") ?? "");
    field.checked = field.defaultChecked;
  }
}

/** Runs a button's request. `$key` stands for the value of that field. */
async function run({ call = "" }: DOMStringMap, slot: HTMLElement): Promise<void> {
  const fields: string[] = [];
  const valueOf = <T>(arg: T): T | string => {
    if (typeof arg !== "string" || !arg.startsWith("$")) return arg;
    fields.push(arg.slice(1));
    const inputs = [...slot.querySelectorAll<HTMLInputElement>("[data-pref]")];
    return inputs.find((input) => input.dataset.pref === arg.slice(1))?.value ?? "";
  };
  const [name = "", ...args] = call.split(" ").map(valueOf);
  const result = await callAt(name in actions ? actions : api, name, ...args);
  if ((result as Result | undefined)?.ok) fields.forEach(forget);
}

/** A slot that does not follow every change still follows its own buttons. */
const refreshAround = (element: HTMLElement): void =>
  refresh([element.closest<HTMLElement>("[data-message-id]")?.dataset.messageId ?? ""]);

async function press(button: HTMLElement, slot: HTMLElement): Promise<void> {
  const { toggle, value, confirm, why, call, focus } = button.dataset;
  const key = button.dataset.key ?? call;
  // The slot may be gone by the time the answer comes.
  const host = slot.parentElement ?? slot;
  // A button that is redrawn never tells its tooltip that the pointer has left.
  game.tooltip.deactivate();
  if (toggle) prefs.set(toggle, value ?? (pref(toggle) ? "" : "1"));
  else if (why) notify("info", why);
  else if (!key || pressed.busy.has(key)) return;
  else if (confirm !== undefined && pressed.confirming !== key) awaitSecondClick(key);
  else {
    pressed.busy.add(key);
    button.ariaBusy = "true";
    if (pressed.confirming) awaitSecondClick();
    await run(button.dataset, slot).catch(console.error);
    pressed.busy.delete(key);
    button.ariaBusy = null;
  }
  refreshAround(host);
  redraw();
  if (focus) host.querySelector<HTMLElement>(`[data-pref="${focus}"]`)?.focus();
}

/** Makes the buttons and fields inside a slot work. None of their events reach the sheet or message around it. */
export function listen(slot: HTMLElement): void {
  slot.onclick = (event) => {
    const target = event.target as HTMLElement;
    const button = target.closest("button");
    event.stopPropagation();
    // A warning may cover another card, so a click on it means neither.
    if (target.matches(".fate-shards-confirm")) awaitSecondClick();
    // The second half of a double click would land on whatever card has moved under the pointer.
    else if (button && (event.detail < 2 || button.dataset.toggle)) void press(button, slot);
  };
  slot.ondblclick = (event) => event.stopPropagation();
  slot.oninput = slot.onchange = (event) => {
    const field = event.target as HTMLInputElement;
    event.stopPropagation();
    if (field.dataset.pref)
      prefs.set(field.dataset.pref, field.type === "checkbox" && !field.checked ? "" : field.value);
    if (field.type === "file" && event.type === "change") void callAt(actions, "importFile", field);
    else if (field.type !== "text" && field.type !== "number") refreshAround(slot);
  };
  slot.onkeydown = (event) => {
    const target = event.target as HTMLElement;
    // Foundry would take Tab and Space for its own key bindings.
    if (["Enter", " ", "Tab"].includes(event.key)) event.stopPropagation();
    if (event.key !== "Enter") return;
    // A held key would otherwise give the second click that a burn asks for.
    if (event.repeat) event.preventDefault();
    if (event.repeat || target.tagName !== "INPUT") return;
    event.preventDefault();
    target.closest("[data-form]")?.querySelector<HTMLElement>("[data-submit]")?.click();
  };
}
