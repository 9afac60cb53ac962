import { pathOf } from "./fields";
import type { FormState } from "./form-state";
import { keyOf } from "./morph";

/** Where the focus last was on a surface, in terms that outlast its markup. */
interface Focus {
  key: string;
  /** The id of the nearest container that has one, which tells the copies of a message apart. */
  place?: string;
  selection?: [start: number | null, end: number | null];
}

const remembered = new WeakMap<FormState, Focus>();

/** Fields of the same name may stand in several forms of a slot. */
const pathKeyOf = (control: HTMLElement): string => (control.dataset.field ? pathOf(control) : keyOf(control));

const placeOf = (slot: HTMLElement): string | undefined => slot.parentElement?.closest("[id]")?.id;

function focusIn(slot: HTMLElement): Focus | undefined {
  const focused = slot.ownerDocument.activeElement as HTMLInputElement | null;
  if (!focused || !slot.contains(focused)) return undefined;
  const selection: Focus["selection"] =
    focused.type === "text" ? [focused.selectionStart, focused.selectionEnd] : undefined;
  return { key: pathKeyOf(focused), place: placeOf(slot), selection };
}

function restore(slot: HTMLElement, { key, selection }: Focus): void {
  const twin = [...slot.querySelectorAll<HTMLInputElement>("button, input, select")].find(
    (one) => pathKeyOf(one) === key,
  );
  // With its button gone, the focus stays in the slot, but on nothing that a second key press would use.
  (twin ?? slot).focus({ preventScroll: true });
  if (selection) twin?.setSelectionRange(...selection);
}

/** Keeps the focus on a control that has to move while a slot is redrawn. */
export function keepingFocus(slot: HTMLElement, replace: () => void): void {
  const focus = focusIn(slot);
  replace();
  if (focus && !focusIn(slot)) restore(slot, focus);
}

/**
 * Foundry rebuilds a whole sheet or message whenever its document changes, which would drop whoever is typing in the
 * slot at the top of the page. So a new slot takes over the focus that the one before it lost in that way.
 */
export function inheritFocus(slot: HTMLElement, form: FormState): void {
  const remember = (): void => {
    const focus = focusIn(slot);
    if (focus) remembered.set(form, focus);
  };
  for (const type of ["focusin", "input", "keyup"]) slot.addEventListener(type, remember, { capture: true });
  slot.addEventListener("focusout", () =>
    queueMicrotask(() => slot.isConnected && !focusIn(slot) && remembered.delete(form)),
  );
  const takeOver = (): void => {
    const focus = remembered.get(form);
    const { activeElement, body } = slot.ownerDocument;
    const isFocusFree = slot.isConnected && activeElement === body;
    if (focus && isFocusFree && focus.place === placeOf(slot)) restore(slot, focus);
  };
  if (!remembered.has(form)) return;
  // A sheet is on the page already, and a message joins it a moment later.
  queueMicrotask(takeOver);
  requestAnimationFrame(takeOver);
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
