/** What V1 and V2 windows share: stacking, placing and dragging. */
import { closest, query } from "../helpers/html";

export interface Position {
  top?: number;
  left?: number;
  width?: number | "auto";
  height?: number | "auto";
}

let topLayer = 100;

export function raise(frame: HTMLElement): void {
  frame.style.zIndex = String(++topLayer);
}

/** Centres a window that has no position yet, and keeps its top-left corner on screen. */
export function place(frame: HTMLElement, position: Position): void {
  const pixels = (value?: number | "auto") => (typeof value === "number" ? `${String(value)}px` : "");
  Object.assign(frame.style, { width: pixels(position.width), height: pixels(position.height) });
  const [spareX, spareY] = [innerWidth - frame.offsetWidth, innerHeight - frame.offsetHeight];
  position.left = Math.max(0, Math.min(position.left ?? spareX / 2, spareX));
  position.top = Math.max(0, Math.min(position.top ?? spareY / 2, spareY));
  const maxHeight = pixels(innerHeight - position.top);
  Object.assign(frame.style, { left: pixels(position.left), top: pixels(position.top), maxHeight });
}

/**
 * A press on the header captures the pointer, so the click that follows goes to the header and not to what was pressed.
 * Only the window's own `controls` are spared: a button that a module adds has to stop `pointerdown` itself.
 */
export function makeDraggable(frame: HTMLElement, controls: string, move: (to: Position) => unknown): void {
  const header = query(frame, ".window-header");
  frame.addEventListener("pointerdown", raise.bind(null, frame));
  header.addEventListener("pointerdown", (down) => {
    if (closest(down, controls)) return;
    const [left, top] = [frame.offsetLeft - down.clientX, frame.offsetTop - down.clientY];
    header.setPointerCapture(down.pointerId);
    header.onpointermove = ({ clientX, clientY }) => move({ left: left + clientX, top: top + clientY });
    header.onlostpointercapture = () => (header.onpointermove = null);
  });
}

/** Moves a window into a browser window of its own, which has the page's styles but another `document`. */
export function detach(frame: HTMLElement): Document {
  const popup = window.open("", "", `popup,width=${String(frame.offsetWidth)},height=${String(frame.offsetHeight)}`);
  if (!popup) throw new Error("The browser did not open a window.");
  const { head, body } = popup.document;
  head.append(Object.assign(document.createElement("base"), { href: document.baseURI }));
  head.append(...[...document.querySelectorAll("style, link[rel=stylesheet]")].map((node) => node.cloneNode(true)));
  body.className = document.body.className;
  Object.assign(frame.style, { left: "0", top: "0" });
  body.append(frame);
  return popup.document;
}

/** An object's classes, its own first. */
export function classChain<T>(instance: object): (T & { name: string })[] {
  const chain: (T & { name: string })[] = [];
  for (let type: unknown = instance.constructor; type !== Function.prototype; type = Object.getPrototypeOf(type)) {
    chain.push(type as T & { name: string });
  }
  return chain;
}
