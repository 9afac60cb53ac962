/**
 * The buttons and fields of everything that the module draws, in a window or in one of Foundry's own elements.
 *
 * - `<button data-action="undo" data-id="…">` calls the handler `undo` that the surface gave its slot. It is busy until
 *   that has answered.
 * - `data-action="toggle" data-name="tray"` flips that name in the slot's form state, to `data-value` if given.
 * - `data-action="drop"` empties the form that it is in.
 * - `data-confirm="A warning"` makes a button show the warning and wait for a second click.
 * - `data-repeats` makes it take every click of a double click.
 * - `data-point="step"` puts that name in the form's "pointed" while the button is pointed at or focused, so that the
 *   surface can explain it. A finger cannot point, so its first tap does only that.
 * - `data-why="A reason"` makes it give the reason instead of acting.
 * - `<input data-field="story">` keeps its value in the form state. Inside `<div data-form="tray">` it is "tray.story".
 *   A field has no `name`, or the actor sheet around it would submit it. With a `data-action`, it acts at once instead.
 * - `data-submit` marks the button that Enter presses. It refuses while a field of its form is wrong.
 * - A button that has nothing to do with the form around it has an empty `data-form` of its own.
 */
import { notify } from "../words/text";
import { type Field, fieldsIn, formAround, isEdited, markFields, nameOf, pathOf, showValue, valueOf } from "./fields";
import { dropFocusAfterClicks } from "./focus";
import type { FormState } from "./form-state";
import { keyOf } from "./morph";

/** What a handler is told of a click. */
export interface Click {
  /** The button's `data-*` values. */
  data: DOMStringMap;
  /** The fields of the button's form, or the one field that acts by itself; and their values by name. */
  inputs: Field[];
  fields: Partial<Record<string, string>>;
  form: FormState;
}

/** A surface's handlers, by `data-action`. When one resolves to `{ ok: true }`, the button's form is emptied. */
export type Actions = Readonly<Record<string, (click: Click) => unknown>>;

/** The action of a Save button. It is handed the fields that were edited, if any were. */
export const saving =
  (save: (edited: Field[]) => unknown) =>
  ({ inputs }: Click): unknown =>
    inputs.some(isEdited) && save(inputs.filter(isEdited));

/** A slot, as its controls need it. */
export interface Controls {
  element: HTMLElement;
  form: FormState;
  actions?: Actions;
  /** Adds the faults that no field's own range can tell, with `setCustomValidity`. */
  check?: (element: HTMLElement) => void;
  /** Draws the surface again at once. */
  redraw: () => void;
}

function showWarning(button: HTMLElement, waiting: boolean): void {
  if (button.classList.contains("is-confirming") === waiting) return;
  button.classList.toggle("is-confirming", waiting);
  button.ariaLabel = (waiting && button.dataset.confirm) || null;
  button.querySelector(".fate-shards-confirm")?.remove();
  if (!waiting) return;
  const warning = { className: "fate-shards-confirm", role: "alert", textContent: button.dataset.confirm };
  button.append(Object.assign(button.ownerDocument.createElement("span"), warning));
}

/** Brings a slot's fields and buttons in line with its form state. */
export function showState(controls: Controls): void {
  const { element, form } = controls;
  for (const field of fieldsIn(element)) {
    showValue(field, form.typed(pathOf(field)));
    field.setCustomValidity("");
  }
  controls.check?.(element);
  markFields(element, form);
  const anyPressed = form.busy.size || form.confirming;
  for (const button of element.querySelectorAll<HTMLElement>(anyPressed ? "button" : "[aria-busy], .is-confirming")) {
    const key = keyOf(button);
    button.ariaBusy = form.busy.has(key) ? "true" : null;
    showWarning(button, form.confirming === key);
  }
}

/** Whether all of these fields are right. The wrong ones count as touched from now on, and the first gets the focus. */
function areSound(inputs: Field[], form: FormState): boolean {
  const wrong = inputs.filter(({ validity }) => !validity.valid);
  for (const field of wrong) form.set(pathOf(field), valueOf(field));
  wrong[0]?.focus();
  return !wrong.length;
}

async function callHandler(control: HTMLElement, inputs: Field[], { actions, form }: Controls): Promise<unknown> {
  const { action = "" } = control.dataset;
  const handler = actions?.[action];
  if (!handler) throw new Error(`This surface has no action named ${action}`);
  const fields = Object.fromEntries(inputs.map((field) => [nameOf(field), valueOf(field)]));
  return await handler({ data: control.dataset, inputs, fields, form });
}

async function send(button: HTMLElement, controls: Controls): Promise<void> {
  const { form } = controls;
  const [key, around] = [keyOf(button), formAround(button)];
  const inputs = fieldsIn(around).filter(({ dataset }) => !dataset.action);
  if ("submit" in button.dataset && !areSound(inputs, form)) return;
  form.busy.add(key);
  button.ariaBusy = "true";
  const result = await callHandler(button, inputs, controls).catch(console.error);
  form.busy.delete(key);
  if ((result as { ok?: boolean } | undefined)?.ok) form.forget(around?.dataset.form ?? "");
}

async function press(button: HTMLElement, controls: Controls): Promise<void> {
  const { element, form } = controls;
  const { action, name = "", value, why, confirm, focus } = button.dataset;
  const key = keyOf(button);
  if (form.busy.has(key)) return;
  // A button that goes away never tells its tooltip that the pointer has left.
  game.tooltip.deactivate();
  const needsSecondClick = !!confirm && !why && form.confirming !== key;
  form.awaitSecondClick(needsSecondClick ? key : undefined);
  if (why) notify("info", why);
  else if (action === "toggle") form.toggle(name, value);
  else if (action === "drop") form.forget(formAround(button)?.dataset.form ?? "");
  else if (!needsSecondClick) await send(button, controls);
  controls.redraw();
  fieldsIn(element)
    .find((field) => pathOf(field) === focus)
    ?.focus();
}

/** Notes that the user points at something. Returns whether they did not already. */
function point(target: EventTarget | null, { form, redraw }: Controls): boolean {
  const button = (target as HTMLElement).closest<HTMLElement>("[data-point]");
  const name = button && `${formAround(button)?.dataset.form ?? ""}.pointed`;
  if (!name || form.get(name) === button.dataset.point) return false;
  form.set(name, button.dataset.point ?? "");
  redraw();
  return true;
}

function onClick(event: MouseEvent, controls: Controls): void {
  event.stopPropagation();
  const button = (event.target as HTMLElement).closest<HTMLElement>("button[data-action]");
  if (!button) return;
  const { point: isExplained, why, confirm } = button.dataset;
  const isFirstTap = point(button, controls) && event.detail > 0;
  // A card that asks twice anyway needs no third tap.
  if (isExplained && (why ?? (isFirstTap && !confirm))) return;
  // The second half of a double click would confirm the first, or land on whatever has moved under the pointer.
  const takesQuickClicks = !!button.ariaExpanded || "repeats" in button.dataset;
  if (event.detail <= 1 || takesQuickClicks) void press(button, controls);
}

function onInput(event: Event, controls: Controls): void {
  event.stopPropagation();
  const field = event.target as Field;
  if (field.dataset.action) callHandler(field, [field], controls).then(controls.redraw, console.error);
  else {
    // A field that is back at what was drawn follows the table again.
    if (isEdited(field)) controls.form.set(pathOf(field), valueOf(field));
    else controls.form.forget(pathOf(field));
    if (field.type === "text" || field.type === "number") showState(controls);
    else controls.redraw();
  }
}

/** Escape takes back a first click, or else closes the innermost fold. With neither, it is left to Foundry. */
function onEscape(event: KeyboardEvent, { element, form, redraw }: Controls): void {
  const fold = [...element.querySelectorAll<HTMLElement>('button[aria-expanded="true"]')].at(-1);
  if (form.confirming) {
    form.awaitSecondClick();
    redraw();
  } else if (fold) {
    fold.focus();
    fold.click();
  } else return;
  event.stopPropagation();
}

function onKeyDown(event: KeyboardEvent, controls: Controls): void {
  const target = event.target as HTMLInputElement;
  if (event.key === "Escape") onEscape(event, controls);
  // Foundry would take these keys for its own bindings.
  if (event.key === "Tab" || (target !== controls.element && ["Enter", " "].includes(event.key)))
    event.stopPropagation();
  if (event.key !== "Enter") return;
  // A held key would otherwise give the second click that a burn asks for.
  if (event.repeat) event.preventDefault();
  if (event.repeat || !target.matches("input:not([type=file], [type=color])")) return;
  event.preventDefault();
  formAround(target)?.querySelector<HTMLElement>("[data-submit]")?.click();
}

/** Makes the buttons and fields inside a slot work. None of their events reach the sheet or message around it. */
export function listen(controls: Controls): void {
  const { element } = controls;
  dropFocusAfterClicks(element);
  element.onclick = (event) => onClick(event, controls);
  // A card can appear under a pointer that is at rest, so a press counts as pointing too.
  for (const type of ["pointerover", "pointerdown"] as const) {
    element.addEventListener(type, ({ target, pointerType }) => pointerType === "mouse" && point(target, controls));
  }
  element.addEventListener("focusin", ({ target }) => {
    if ((target as HTMLElement).matches(":focus-visible")) point(target, controls);
  });
  element.oninput = (event) => onInput(event, controls);
  element.onchange = (event) => event.stopPropagation();
  element.onkeydown = (event) => onKeyDown(event, controls);
  // A window's header would take a press for the start of a drag, and a double click to minimise.
  element.ondblclick = element.onpointerdown = (event: MouseEvent) => {
    if (event.type === "dblclick" || element.closest(".window-header")) event.stopPropagation();
  };
}
