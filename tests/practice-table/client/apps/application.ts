import { type Data, deepClone, escapeHTML, isPlain } from "../../shared/objects";
import { closest, element, iconButton, query } from "../helpers/html";
import { Hooks } from "../hooks";
import { Queue, track } from "../pending";
import { game, isV14 } from "../state";
import { FormDataExtended } from "./form-data";
import { classChain, detach, makeDraggable, place, type Position, raise } from "./window";

/** A handler names its own window class as `this`. Any class fits `never`, so the window is passed `as never`. */
type Action = (this: never, event: MouseEvent, target: HTMLElement) => unknown;

export interface FormConfig {
  handler?: (this: never, event: Event, form: HTMLFormElement, data: FormDataExtended) => unknown;
  submitOnChange?: boolean;
  closeOnSubmit?: boolean;
}

export interface HeaderControl {
  icon: string;
  label: string;
  action: string;
  visible?: boolean | (() => boolean);
  onClick?: (event: MouseEvent) => unknown;
}

export interface AppOptions extends Data {
  id: string;
  classes: string[];
  tag: string;
  window: Data & { frame: boolean; title: string; icon: string; controls: HeaderControl[]; contentClasses: string[] };
  actions: Record<string, Action | { handler: Action; buttons: number[] }>;
  form: FormConfig;
  position: Position;
}

export interface RenderOptions extends Data {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: Position;
}

interface TabsConfiguration {
  tabs: { id: string; label?: string; cssClass?: string }[];
  initial?: string | null;
  labelPrefix?: string | null;
}

export const instances = new Map<string, ApplicationV2>();

const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastId = 0;

/** Unlike document data, arrays in options add up along the class chain. */
function mergeOptions(target: Data, source: Data): Data {
  for (const [key, value] of Object.entries(source)) {
    const old = target[key];
    if (Array.isArray(old) && Array.isArray(value)) old.push(...(value as unknown[]));
    else target[key] = isPlain(old) && isPlain(value) ? mergeOptions(old, value) : deepClone(value);
  }
  return target;
}

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- see STEPS below
export class ApplicationV2 {
  static RENDER_STATES = STATES;
  static TABS: Record<string, TabsConfiguration> = {};
  static DEFAULT_OPTIONS: Data = {
    ...{ id: "app-{id}", classes: [], tag: "div", actions: {}, form: {}, position: {} },
    window: { frame: true, positioned: true, title: "", icon: "", controls: [], contentClasses: [] },
  };

  readonly options: AppOptions;
  readonly position: Position;
  tabGroups: Record<string, string | null> = {};
  readonly #id: string;
  readonly #queue = new Queue();
  readonly #events = new EventTarget();
  #state = STATES.NONE;
  #element: HTMLElement | null = null;
  #controls: HeaderControl[] = [];

  constructor(options: Data = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.#id = this.options.id.replace("{id}", String(this.options.uniqueId));
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(options: Data): AppOptions {
    const defaults = classChain<typeof ApplicationV2>(this)
      .filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS"))
      .map((type) => type.DEFAULT_OPTIONS);
    return [...defaults.reverse(), options].reduce(mergeOptions, { uniqueId: String(++lastId) }) as AppOptions;
  }

  get id(): string {
    return this.#id;
  }
  get title(): string {
    return game.i18n.localize(this.options.window.title);
  }
  /** `null` while the window is closed, although Foundry's types do not say so. */
  get element(): HTMLElement {
    return this.#element as HTMLElement;
  }
  get form(): HTMLFormElement | null {
    return this.#element instanceof HTMLFormElement ? this.#element : null;
  }
  get state(): number {
    return this.#state;
  }
  get rendered(): boolean {
    return this.#state === STATES.RENDERED;
  }
  get hasFrame(): boolean {
    return this.options.window.frame;
  }
  get minimized(): boolean {
    return false;
  }
  get window(): Record<string, HTMLElement | null | undefined> {
    const part = (name: string) => this.#element?.querySelector<HTMLElement>(`.window-${name}`);
    return { header: part("header"), title: part("title"), icon: part("icon"), content: part("content") };
  }

  render(options: RenderOptions | boolean = {}, legacy: RenderOptions = {}): Promise<this> {
    return this.#queue.add(() => this.#render(typeof options === "boolean" ? { ...legacy, force: options } : options));
  }

  async #render(given: RenderOptions): Promise<this> {
    const isFirstRender = !this.#element;
    const options = { ...given, isFirstRender };
    if (this._canRender(options) === false || (isFirstRender && !options.force)) return this;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);

    // As in Foundry, `rendered` is false during a redraw.
    this.#state = STATES.RENDERING;
    try {
      const result = await this._renderHTML(context, options);
      const frame = (this.#element ??= await this._renderFrame(options));
      if (isFirstRender) this._attachFrameListeners();
      if (this.hasFrame && (isFirstRender || options.force || "window" in options)) this.#drawHeader();
      this._replaceHTML(result, this.hasFrame ? query(frame, ".window-content") : frame, options);
      if (isFirstRender) this._insertElement(frame);
    } catch (error) {
      this.#state = STATES.ERROR;
      throw error;
    }
    instances.set(this.id, this);
    this.#state = STATES.RENDERED;

    if (isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#events.dispatchEvent(new Event("render"));
    this.#callHooks("render", this.element, context, options);
    await this._postRender(context, options);
    if (isFirstRender || options.position) this.setPosition(options.position);
    if (options.force) this.bringToFront();
    return this;
  }

  close(options: Data = {}): Promise<this> {
    return this.#queue.add(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#state = STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#events.dispatchEvent(new Event("close"));
      this.#callHooks("close");
      return this;
    });
  }

  /** From v14 on. */
  detachWindow(): Promise<this> {
    if (!isV14()) return Promise.reject(new TypeError("detachWindow is not a function before v14"));
    return this.#queue.add(() => {
      this._onDetach(document, detach(this.element));
      return this;
    });
  }

  addEventListener(type: string, listener: (event: Event) => void, options?: { once?: boolean }): void {
    this.#events.addEventListener(type, listener, options);
  }
  setPosition(position: Position = {}): Position {
    Object.assign(this.position, position);
    if (this.#element && this.hasFrame && this.options.window.positioned) place(this.#element, this.position);
    return this.position;
  }
  bringToFront(): void {
    if (this.hasFrame) raise(this.element);
  }
  /** It only moves the class `active`: no part is drawn. The tab's button must be inside a `.tabs`. */
  changeTab(tab: string, group: string, { force = false }: { force?: boolean } = {}): void {
    if (this.tabGroups[group] === tab && !force) return;
    const buttons = [...this.element.querySelectorAll<HTMLElement>(`.tabs [data-group="${group}"]`)];
    if (!buttons.some(({ dataset }) => dataset.tab === tab)) throw new Error(`No .tabs holds "${tab}" of "${group}"`);
    for (const node of [...buttons, ...this.element.querySelectorAll<HTMLElement>(`.tab[data-group="${group}"]`)]) {
      node.classList.toggle("active", node.dataset.tab === tab);
      if (node.localName === "button") node.ariaPressed = String(node.dataset.tab === tab);
    }
    this.tabGroups[group] = tab;
  }
  _prepareTabs(group: string): Record<string, Data> {
    const { tabs = [], initial = null, labelPrefix } = (this.constructor as typeof ApplicationV2).TABS[group] ?? {};
    const current = (this.tabGroups[group] ??= initial);
    const prepared = tabs.map((tab): [string, Data] => {
      const active = tab.id === current;
      const label = tab.label ?? (labelPrefix ? `${labelPrefix}.${tab.id}` : undefined);
      return [
        tab.id,
        { ...tab, group, active, label, cssClass: [tab.cssClass, active && "active"].filter(Boolean).join(" ") },
      ];
    });
    return Object.fromEntries(prepared);
  }
  async submit(): Promise<void> {
    if (!this.form) throw new Error(`${this.constructor.name} has no top-level form to submit`);
    const { handler } = this.options.form;
    await handler?.call(this as never, new Event("submit"), this.form, new FormDataExtended(this.form));
  }

  #callHooks(prefix: string, ...args: unknown[]): void {
    for (const { name } of classChain(this)) Hooks.callAll(prefix + name, this, ...args);
  }

  #drawHeader(): void {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    this.#controls = controls.filter(({ visible = true }) => (typeof visible === "function" ? visible() : visible));
    const rows = this.#controls.map(
      ({ action, icon, label }) => `<li class="header-control" data-action="${action}"><button type="button">
        <i class="${icon}" inert aria-hidden="true"></i> ${escapeHTML(game.i18n.localize(label))}</button></li>`,
    );
    query(this.element, ".controls-dropdown").innerHTML = rows.join("");
    query(this.element, "[data-action=toggleControls]").hidden = !rows.length;
    query(this.element, ".window-title").textContent = this.title;
  }

  _renderFrame(...args: [options: RenderOptions]): Promise<HTMLElement>;
  _renderFrame(): Promise<HTMLElement> {
    const { tag, classes, window } = this.options;
    const frame = Object.assign(document.createElement(tag), { id: this.id, className: classes.join(" ") });
    if (!this.hasFrame) return Promise.resolve(frame);
    frame.classList.add("application");
    // A window counts as a landmark, which keeps its header from being read as the page's.
    if (tag !== "dialog" && tag !== "form") frame.role = "region";
    frame.setAttribute("aria-labelledby", `${this.id}-title`);
    frame.innerHTML = `<header class="window-header" role="none"><i class="window-icon ${window.icon}" inert aria-hidden="true"></i>
      <h1 class="window-title" id="${this.id}-title"></h1>${iconButton("toggleControls", "ellipsis-vertical", "Toggle Controls")}
      ${iconButton("close", "xmark", "Close Window")}</header><menu class="controls-dropdown" hidden></menu>
      <section class="window-content ${window.contentClasses.join(" ")}"></section>`;
    makeDraggable(frame, "[data-action=close], [data-action=toggleControls]", this.setPosition.bind(this));
    return Promise.resolve(frame);
  }

  _attachFrameListeners(): void {
    for (const type of ["click", "contextmenu"] as const) this.element.addEventListener(type, this.#onClick.bind(this));
    this.form?.addEventListener("submit", (event) => void this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", this._onChangeForm.bind(this, this.options.form));
  }

  #onClick(event: MouseEvent): void {
    const target = closest(event, "[data-action]");
    if (!target || !this.#element) return;
    const { action = "", tab = "", group = "" } = target.dataset;
    const entry = this.options.actions[action];
    const { handler, buttons } = typeof entry === "object" ? entry : { handler: entry, buttons: [0] };
    if (!buttons.includes(event.button)) return;
    const menu = this.#element.querySelector<HTMLElement>(":scope > .controls-dropdown");
    const control = menu?.contains(target) ? this.#controls.find((other) => other.action === action) : undefined;
    if (menu) menu.hidden = action !== "toggleControls" || !menu.hidden;

    if (control?.onClick) control.onClick(event);
    else if (action === "close") void this.close();
    else if (action === "tab") this.changeTab(tab, group);
    else if (handler) handler.call(this as never, event, target);
    else if (action !== "toggleControls") this._onClickAction(event, target);
  }

  _onChangeForm(config: FormConfig, event: Event): void {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }
  async _onSubmitForm(config: FormConfig, event: Event): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    await config.handler?.call(this as never, event, form, new FormDataExtended(form));
    if (config.closeOnSubmit) await track(this.close({ submitted: true }));
  }
  _getHeaderControls(): HeaderControl[] {
    return [...this.options.window.controls];
  }
  _insertElement(frame: HTMLElement): void {
    const existing = document.getElementById(frame.id);
    if (existing) existing.replaceWith(frame);
    else document.body.append(frame);
  }

  _prepareContext(...args: [options: RenderOptions]): Data | Promise<Data>;
  _prepareContext(): Data | Promise<Data> {
    return Promise.resolve({});
  }
  _renderHTML(...args: [context: Data, options: RenderOptions]): unknown;
  _renderHTML(): unknown {
    throw new Error(`${this.constructor.name} is not renderable: it must implement _renderHTML and _replaceHTML`);
  }
  _replaceHTML(...args: [result: unknown, content: HTMLElement, options: RenderOptions]): void;
  _replaceHTML(): void {
    throw new Error(`${this.constructor.name} is not renderable: it must implement _renderHTML and _replaceHTML`);
  }
}

/** Steps that do nothing until a subclass overrides them. */
const STEPS = [
  ...["_canRender", "_configureRenderOptions", "_preFirstRender", "_preRender", "_onFirstRender", "_onRender"],
  ...["_postRender", "_preClose", "_onClose", "_onClickAction", "_onDetach"],
];
for (const step of STEPS) Reflect.set(ApplicationV2.prototype, step, () => undefined);

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- implemented by the loop above
export interface ApplicationV2 {
  _canRender(options: RenderOptions): unknown;
  _configureRenderOptions(options: RenderOptions): void;
  _preFirstRender(context: Data, options: RenderOptions): unknown;
  _preRender(context: Data, options: RenderOptions): unknown;
  _onFirstRender(context: Data, options: RenderOptions): unknown;
  _onRender(context: Data, options: RenderOptions): unknown;
  _postRender(context: Data, options: RenderOptions): unknown;
  _preClose(options: Data): unknown;
  _onClose(options: Data): void;
  _onDetach(from: Document, to: Document): void;
  _onClickAction(event: MouseEvent, target: HTMLElement): void;
}

/** For the table's own panels, whose `_renderHTML` returns a string. Keeps the keyboard focus where it can. */
export class MarkupApplication extends ApplicationV2 {
  override _replaceHTML(result: unknown, content: HTMLElement): void {
    const buttons = () => [...content.querySelectorAll<HTMLElement>("button, input")];
    const focused = buttons().findIndex((button) => button === document.activeElement);
    content.replaceChildren(...element(`<div>${String(result)}</div>`).childNodes);
    buttons()[focused]?.focus();
  }
}
