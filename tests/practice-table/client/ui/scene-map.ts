/** A small map of the viewed scene, on which a token's owner can move it and open its HUD. */
import { type Data, escapeHTML } from "../../shared/objects";
import { MarkupApplication } from "../apps/application";
import type { MoveOptions } from "../documents/movement";
import type { Token } from "../documents/scene";
import { closest } from "../helpers/html";
import { Hooks } from "../hooks";
import { Queue } from "../pending";
import { canvas } from "../state";
import type { Point } from "./scrolling-text";

/** The map's size in spaces. A token that a macro puts beyond it is drawn at the edge. */
const [COLUMNS, ROWS] = [10, 6];
/** A pointer that moves fewer pixels than this has clicked. */
const LEAST_DRAG = 5;

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
const percent = (spaces: number, of: number) => `${String((100 * spaces) / of)}%`;

function tokenAt(event: Event): Token | undefined {
  const token = canvas.tokens.get(closest(event, "[data-piece]")?.dataset.piece ?? "");
  return token?.isOwner ? token : undefined;
}

function piece({ id, name, document, controlled, isOwner }: Token, size: number): string {
  const { x, y, width, height, hidden, texture } = document;
  const place = `left: ${percent(within(x / size, COLUMNS - width), COLUMNS)}; width: ${percent(width, COLUMNS)};
    top: ${percent(within(y / size, ROWS - height), ROWS)}; height: ${percent(height, ROWS)}`;
  return `<button type="button" class="${hidden ? "hide" : ""}" data-piece="${id}" style="${place}" ${isOwner ? "" : "disabled"}
    aria-label="${escapeHTML(name)} on the map" aria-pressed="${String(controlled)}"><img src="${escapeHTML(texture.src)}" alt=""></button>`;
}

export class SceneMap extends MarkupApplication {
  static override DEFAULT_OPTIONS: Data = { id: "board", tag: "section", window: { frame: false } };

  /** Where this user's moves began, for Ctrl+Z. */
  readonly #origins: [Token, Point][] = [];
  readonly #moves = new Queue();
  #drag: { token: Token; from: Point } | undefined;

  override _renderHTML(): string {
    const { size = 1, isGridless = true } = canvas.scene?.grid ?? {};
    const pieces = canvas.tokens.placeables.filter(({ isVisible }) => isVisible).map((token) => piece(token, size));
    return `<div class="${isGridless ? "" : "has-grid"}">${pieces.join("")}</div>`;
  }

  override _onFirstRender(): void {
    const { element } = this;
    element.ariaLabel = "Map";
    element.onpointerdown = (event) => this.#onPress(event);
    element.onpointermove = (event) => this.#onDrag(event);
    element.onpointerup = (event) => this.#onRelease(event);
    element.onpointercancel = () => this.#letGo();
    element.onkeydown = (event) => this.#onKey(event);
    element.oncontextmenu = (event) => {
      event.preventDefault();
      this.#toggleHud(tokenAt(event));
    };
    window.addEventListener("keydown", ({ key }) => key === "Escape" && this.#toggleHud());
    // Scrolling the page is what panning the map is in Foundry.
    element.parentElement?.addEventListener("scroll", () => this.#onPan());
    window.addEventListener("resize", () => this.#onPan());
  }

  override _onRender(): void {
    const { hud } = canvas.tokens;
    if (hud?.object?.controlled && canvas.tokens.get(hud.object.id)) hud.setPosition();
    else if (hud?.object) void hud.close();
  }

  #onPan(): void {
    canvas.tokens.hud?.setPosition();
    Hooks.callAll("canvasPan", canvas, {});
  }

  #toggleHud(token?: Token): void {
    const { hud } = canvas.tokens;
    if (!token || hud?.object === token) return void hud?.close();
    token.control();
    void hud?.bind(token);
  }

  /** A click selects a token, and the next opens its HUD, which a finger or a key could not do otherwise. */
  #onClick(token: Token): void {
    if (token.controlled) this.#toggleHud(token);
    else token.control();
  }

  #onPress(event: PointerEvent): void {
    const token = tokenAt(event);
    if (event.button) return;
    this.#drag = token && { token, from: { x: event.clientX, y: event.clientY } };
    if (token) this.element.setPointerCapture(event.pointerId);
    else this.#toggleHud();
  }

  #onDrag({ clientX, clientY }: PointerEvent): void {
    if (!this.#drag) return;
    const { token, from } = this.#drag;
    const shown = this.element.querySelector<HTMLElement>(`[data-piece="${token.id}"]`);
    shown?.style.setProperty("translate", `${String(clientX - from.x)}px ${String(clientY - from.y)}px`);
  }

  #onRelease({ clientX, clientY }: PointerEvent): void {
    if (!this.#drag) return;
    const { token, from } = this.#drag;
    const [x, y, space] = [clientX - from.x, clientY - from.y, this.element.clientWidth / COLUMNS];
    this.#letGo();
    if (Math.hypot(x, y) < LEAST_DRAG) this.#onClick(token);
    else this.#moveBy(token, { x: x / space, y: y / space }, "dragging");
  }

  #letGo(): void {
    this.#drag = undefined;
    void this.render();
  }

  #onKey(event: KeyboardEvent): void {
    const [token, arrow] = [tokenAt(event), ARROWS[event.key]];
    if (token && arrow) this.#moveBy(token, arrow, "keyboard");
    else if (token && event.key === "Enter") this.#onClick(token);
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.#undo();
    else return;
    event.preventDefault();
  }

  #moveBy(token: Token, spaces: Point, method: MoveOptions["method"]): void {
    token.control();
    this.#toggleHud();
    void this.#moves.add(() => {
      const { x, y, width, height, parent } = token.document;
      const { size = 1, isGridless } = parent?.grid ?? {};
      const snap = (value: number, most: number) =>
        Math.round(within(isGridless ? value : Math.round(value), most) * size);
      const to = { x: snap(x / size + spaces.x, COLUMNS - width), y: snap(y / size + spaces.y, ROWS - height) };
      if (to.x !== x || to.y !== y) this.#origins.push([token, { x, y }]);
      return token.document.move(to, { method });
    });
  }

  #undo(): void {
    void this.#moves.add(() => {
      const [token, origin] = this.#origins.pop() ?? [];
      return origin && token?.document.move(origin, { method: "undo" });
    });
  }
}
