/**
 * The buttons and fields inside a slot. They follow ApplicationV2's way, which itself reaches only whole windows:
 *
 * - `<button data-action="undo" data-id="…">` calls the handler `undo` that the surface gave its slot.
 * - `<button data-action="toggle" data-name="tray">` flips that name in the slot's form state, to `data-value` if given.
 * - `data-confirm="A warning"` makes a button show the warning and wait for a second click.
 * - `data-repeats` makes it take every click of a double click.
 * - `data-why="A reason"` makes it give the reason instead of acting.
 * - `<input data-field="story">` keeps its value in the form state. Inside `<div data-form="tray">` it is "tray.story".
 *   A field has no `name`, or the actor sheet around it would submit it.
 * - `data-submit` marks the button that Enter presses. It refuses while a field of its form is out of range.
 */
import type { FormState } from "./form-state";
import { faultOf, type Field, markIfEdited } from "./fields";
import { notify, t } from "../words/text";

/** What a handler is told of a click. */
export interface Click {
  /** The button's `data-*` values. */
  data: DOMStringMap;
  /** The values of the fields in the button's `data-form`, by their `data-field`. */
  fields: Partial<Record<string, string>>;
  form: FormState;
}

/** A surface's handlers, by `data-action`. When one resolves to `{ ok: true }`, the button's `data-form` is emptied. */
export type Actions = Readonly<Record<string, (click: Click) => unknown>>;

/** What the controls of one slot act on. */
interface Owner {
  actions: Actions;
  form: FormState;
  /** Draws the surface again at once. */
  redraw(): void;
}

const formNameOf = (control: HTMLElement): string | undefined =>
  control.closest<HTMLElement>("[data-form]")?.dataset.form;

const nameOf = (field: HTMLElement): string => [formNameOf(field), field.dataset.field].filter(Boolean).join(".");

const isCheckbox = (field: Field): field is HTMLInputElement => field.type === "checkbox";

const valueOf = (field: Field): string => (isCheckbox(field) && !field.checked ? "" : field.value);

const fieldsIn = (element: Element | null): Field[] => [...(element?.querySelectorAll<Field>("[data-field]") ?? [])];

/** What tells a control from its neighbours across redraws: its `data-key`, its field, or else all that it sends. */
export function keyOf(control: HTMLElement): string {
  if (control.dataset.field) return nameOf(control);
  const sent = Object.entries(control.dataset).filter(([name]) => !["tooltipText", "confirm", "why"].includes(name));
  return control.dataset.key ?? sent.join();
}

function defaultOf(field: Field): string {
  if (!("options" in field)) return isCheckbox(field) && !field.defaultChecked ? "" : field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function showValue(field: Field, typed: string | undefined): void {
  if (isCheckbox(field)) {
    field.checked = typed === undefined ? field.defaultChecked : !!typed;
    return;
  }
  const offered = !("options" in field) || [...field.options].some(({ value }) => value === typed);
  const value = (offered ? typed : undefined) ?? defaultOf(field);
  // Setting the same value again would move the caret.
  if (field.value !== value) field.value = value;
}

function showWarning(button: HTMLElement, waiting: boolean): void {
  if (button.classList.contains("is-confirming") === waiting) return;
  button.classList.toggle("is-confirming", waiting);
  button.querySelector(".fate-shards-confirm")?.remove();
  if (!waiting) return;
  const warning = { className: "fate-shards-confirm", role: "alert", textContent: button.dataset.confirm };
  button.append(Object.assign(button.ownerDocument.createElement("span"), warning));
}

/** Brings a slot's fields and buttons in line with its form state. */
export function showState(slot: HTMLElement, form: FormState): void {
  for (const field of fieldsIn(slot)) {
    showValue(field, form.typed(nameOf(field)));
    markIfEdited(field);
  }
  const anyPressed = form.busy.size || form.confirming;
  for (const button of slot.querySelectorAll<HTMLElement>(anyPressed ? "button" : "[aria-busy], .is-confirming")) {
    const key = keyOf(button);
    button.ariaBusy = form.busy.has(key) ? "true" : null;
    showWarning(button, form.confirming === key);
  }
}

/** Marks the fields that are out of their range, and says what is wrong with the first. */
function checkFields(fields: Field[]): boolean {
  for (const field of fields) field.ariaInvalid = faultOf(field) ? "true" : null;
  const wrong = fields.find((field) => field.ariaInvalid);
  if (!wrong) return true;
  const label = wrong.ariaLabel ?? wrong.labels?.[0]?.textContent.trim();
  notify("warn", t("field.fault", { label, fault: faultOf(wrong) }));
  wrong.focus();
  return false;
}

async function act(button: HTMLElement, { actions, form }: Owner): Promise<void> {
  const { action = "" } = button.dataset;
  const handler = actions[action];
  if (!handler) throw new Error(`This surface has no action named ${action}`);
  const name = formNameOf(button);
  const fields = fieldsIn(button.closest("[data-form]"));
  if ("submit" in button.dataset && !checkFields(fields)) return;
  const values = fields.map((field) => [field.dataset.field, valueOf(field)]);
  const result = await handler({ data: button.dataset, fields: Object.fromEntries(values) as Click["fields"], form });
  if (name && (result as { ok?: boolean } | undefined)?.ok) form.forget(name);
}

async function press(button: HTMLElement, owner: Owner): Promise<void> {
  const { form } = owner;
  const { action, name = "", value, why, confirm } = button.dataset;
  const key = keyOf(button);
  if (form.busy.has(key)) return;
  // A button that is redrawn never tells its tooltip that the pointer has left.
  game.tooltip.deactivate();
  const needsSecondClick = !!confirm && !why && form.confirming !== key;
  form.awaitSecondClick(needsSecondClick ? key : undefined);
  if (why) notify("info", why);
  else if (action === "toggle") form.toggle(name, value);
  else if (!needsSecondClick) {
    form.busy.add(key);
    button.ariaBusy = "true";
    await act(button, owner).catch(console.error);
    form.busy.delete(key);
  }
  owner.redraw();
}

/**
 * Takes the focus off whatever a pointer has just clicked in an element, unless that is typed in. Left there, the focus
 * would make Space press the button again, when the user means to pause the game.
 */
export function dropFocusAfterClicks(element: HTMLElement): void {
  const drop = ({ detail }: MouseEvent): void => {
    const focused = element.ownerDocument.activeElement as HTMLElement | null;
    const needsFocus = "select, textarea, input:not([type=checkbox], [type=radio], [type=file])";
    // A click that a key made has no detail.
    if (detail && element.contains(focused) && !focused?.matches(needsFocus)) focused?.blur();
  };
  // Ticking a label moves the focus to its box only after the click.
  element.addEventListener("click", (event) => (drop(event), setTimeout(drop, 0, event)), { capture: true });
  // A list needs the focus only until something is picked from it.
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    element.addEventListener(type, () => (byPointer = type === "pointerdown"), { capture: true });
  }
  const dropFromList = ({ target }: Event): void => {
    if (byPointer && (target as HTMLElement).localName === "select") (target as HTMLElement).blur();
  };
  element.addEventListener("input", dropFromList, { capture: true });
}

function onClick(event: MouseEvent, slot: HTMLElement, owner: Owner): void {
  event.stopPropagation();
  const button = (event.target as HTMLElement).closest<HTMLElement>("button[data-action]");
  if (!button) return;
  // The second half of a double click would land on whatever card has moved under the pointer.
  const takesQuickClicks = !!button.ariaExpanded || "repeats" in button.dataset;
  if (event.detail > 1 && !takesQuickClicks) return;
  const { focus } = button.dataset;
  void press(button, owner).then(() => {
    if (focus)
      fieldsIn(slot)
        .find((field) => nameOf(field) === focus)
        ?.focus();
  });
}

function onInput(event: Event, owner: Owner): void {
  event.stopPropagation();
  const field = event.target as Field;
  if (!field.dataset.field) return;
  owner.form.set(nameOf(field), valueOf(field));
  markIfEdited(field);
  if (field.type !== "text" && field.type !== "number") owner.redraw();
}

/** Escape takes back a first click, or else closes the innermost fold. With neither, it is left to Foundry. */
function onEscape(event: KeyboardEvent, slot: HTMLElement, owner: Owner): void {
  const fold = [...slot.querySelectorAll<HTMLElement>('button[aria-expanded="true"]')].at(-1);
  if (owner.form.confirming) {
    owner.form.awaitSecondClick();
    owner.redraw();
  } else if (fold) {
    fold.focus();
    fold.click();
  } else return;
  event.stopPropagation();
}

function onKeyDown(event: KeyboardEvent, slot: HTMLElement, owner: Owner): void {
  const target = event.target as HTMLElement;
  if (event.key === "Escape") onEscape(event, slot, owner);
  // Foundry would take these keys for its own bindings.
  if (event.key === "Tab" || (target !== slot && ["Enter", " "].includes(event.key))) event.stopPropagation();
  if (event.key !== "Enter") return;
  // A held key would otherwise give the second click that a burn asks for.
  if (event.repeat) event.preventDefault();
  if (event.repeat || target.tagName !== "INPUT") return;
  event.preventDefault();
  target.closest("[data-form]")?.querySelector<HTMLElement>("[data-submit]")?.click();
}

/** Makes the buttons and fields inside a slot work. None of their events reach the sheet or message around it. */
export function listen(slot: HTMLElement, owner: Owner): void {
  dropFocusAfterClicks(slot);
  slot.onclick = (event) => onClick(event, slot, owner);
  slot.oninput = slot.onchange = (event) => onInput(event, owner);
  slot.onkeydown = (event) => onKeyDown(event, slot, owner);
  // A window's header would take a press for the start of a drag, and a double click to minimise.
  slot.ondblclick = slot.onpointerdown = (event: MouseEvent) => {
    if (event.type === "dblclick" || slot.closest(".window-header")) event.stopPropagation();
  };
}
