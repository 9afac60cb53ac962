import { changed } from "../../foundry/changed";
import { snapshot, type Snapshot } from "../../foundry/read/snapshot";
import { isArriving } from "../../foundry/writes/applied-keys";
import { attempt } from "../../util/attempt";
import { type Actions, type Controls, listen, showState } from "./controls";
import { inheritFocus, keepingFocus } from "./focus";
import { FormState } from "./form-state";
import { morph } from "./morph";

/** Something of the module's own inside an element of Foundry's. */
export interface Drawing {
  /** Its markup now, or nothing. It must not hold on to its host. */
  draw(context: Snapshot, form: FormState, host: HTMLElement): string;
  /** What its buttons do. Without this, clicks on it go to its host. */
  actions?: Actions;
  check?: Controls["check"];
  /** Where it goes: beside or inside the first match in its host. At the end of the host otherwise. */
  at?: readonly (readonly [selector: string, position: InsertPosition])[];
  /** Whether it follows every change. One that does not is redrawn only when asked for by its key. */
  live?(): boolean;
}

interface Slot extends Drawing {
  key: string;
  host: WeakRef<HTMLElement>;
  element?: WeakRef<HTMLElement>;
  html: string;
  /** Hooks hand over elements that join the page a moment later. */
  due: number;
}

const slots = new Map<string, Slot[]>();
const forms = new Map<string, FormState>();
const active = new Set<string>();
/** The chat logs that this redraw has measured. */
const logs = new Set<Element>();
let timer: number | undefined;

/** The form state that the slots of one key share, until that key is unmounted. */
export function formOf(key: string): FormState {
  const form = forms.get(key) ?? new FormState(() => refresh([key]));
  forms.set(key, form);
  return form;
}

const controlsOf = ({ key, actions, check }: Slot, element: HTMLElement): Controls => ({
  element,
  actions,
  check,
  form: formOf(key),
  redraw: () => drawAll([key]),
});

function fill(slot: Slot, element: HTMLElement): void {
  keepingFocus(element, () => {
    morph(element, slot.html);
    showState(controlsOf(slot, element));
  });
}

/** Foundry follows the end of the chat log when a message arrives, but not when one grows. */
function followLog(host: HTMLElement): void {
  const log = host.closest(".chat-scroll");
  if (!log || logs.has(log)) return;
  logs.add(log);
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 10;
  queueMicrotask(() => logs.delete(log) && atEnd && log.scrollTo(0, log.scrollHeight));
}

/** The element that holds a slot's markup. It is made only once there is something to show. */
function elementOf(slot: Slot, host: HTMLElement): HTMLElement {
  const { key, actions, at } = slot;
  const existing = slot.element?.deref();
  if (existing && host.contains(existing)) return existing;
  const element = Object.assign(host.ownerDocument.createElement("div"), { className: "fate-shards", tabIndex: -1 });
  if (actions) listen(controlsOf(slot, element));
  inheritFocus(element, formOf(key));
  slot.element = new WeakRef(element);
  const [selector, position = "beforeend"] = at?.find(([candidate]) => host.querySelector(candidate)) ?? [];
  ((selector && host.querySelector(selector)) || host).insertAdjacentElement(position, element);
  return element;
}

function draw(slot: Slot, host: HTMLElement, context: Snapshot): void {
  const form = formOf(slot.key);
  const html = attempt(() => slot.draw(context, form, host)) ?? "";
  const shown = slot.element?.deref();
  if (html === slot.html) {
    if (shown) showState(controlsOf(slot, shown));
    return;
  }
  slot.html = html;
  followLog(host);
  if (html) fill(slot, elementOf(slot, host));
  else shown?.remove();
}

const isCurrent = ({ host, due }: Slot): boolean => !!host.deref() && (!!host.deref()?.isConnected || Date.now() < due);

let moment: Snapshot | undefined;

/** Slots that are mounted together, such as a log's or a tracker's, read the world once. */
export function thisMoment(): Snapshot {
  if (!moment) setTimeout(() => (moment = undefined));
  return (moment ??= snapshot());
}

/** Draws inside a host now, and again whenever things change. An earlier slot of that key in that host is replaced. */
export function mount(key: string, host: HTMLElement, drawing: Drawing): void {
  const slot = { ...drawing, key, host: new WeakRef(host), html: "", due: Date.now() + 3000 };
  const others = (slots.get(key) ?? []).filter((other) => {
    if (other.host.deref() === host) other.element?.deref()?.remove();
    return other.host.deref() !== host && isCurrent(other);
  });
  slots.set(key, [...others, slot]);
  if (drawing.live?.() ?? true) active.add(key);
  draw(slot, host, thisMoment());
}

/** Whether something of this key has been drawn, and may still be on the page. */
export const isMounted = (key: string): boolean => slots.has(key);

/** Forgets the slots of a key whose hosts are gone for good. */
export function unmount(key: string): void {
  slots.delete(key);
  forms.delete(key);
  active.delete(key);
}

function drawAll(keys: Iterable<string>): void {
  const context = snapshot();
  for (const key of keys) {
    const current = slots.get(key)?.filter(isCurrent) ?? [];
    for (const slot of current) {
      const host = slot.host.deref();
      if (!host) continue;
      if (host.isConnected) slot.due = 0;
      // A copy that was replaced before it was ever seen on the page needs no more drawing.
      if (host.isConnected || slot === current.at(-1) || !slot.html) draw(slot, host, context);
    }
    if (current.length) slots.set(key, current);
    else unmount(key);
    if (current[0]?.live?.() === false) active.delete(key);
  }
}

/** How long a redraw waits for the rest of an entry's writes, so that one drawing shows them all. */
const PATIENCE_MS = 80;

/** Redraws at once whatever `refresh` was asked for. */
export function redraw(): void {
  clearTimeout(timer);
  drawAll(active);
}

/**
 * Redraws the live slots, and those of these keys, once the changes of this moment are in. The slots of `first` get a
 * task of their own before the rest, so that what everyone is waiting for does not wait for them.
 */
export function refresh(keys: Iterable<string> = [], first?: string[]): void {
  // Before anything is drawn, there may be no world to read either.
  if (!slots.size) return;
  for (const key of keys) if (slots.has(key)) active.add(key);
  if (first) setTimeout(() => drawAll(first));
  clearTimeout(timer);
  timer = window.setTimeout(redraw, isArriving() ? PATIENCE_MS : 0);
}

export const refreshAll = (): void => refresh(slots.keys());

/** Has the live slots follow every change from now on. */
export function followChanges(): void {
  changed.on(() => (moment = undefined));
  changed.on(refresh);
}
