/** ApplicationV1, as far as actor sheets use it. */
import jQuery from "jquery";
import { type Data, escapeHTML } from "../../shared/objects";
import type { Actor } from "../documents/actor";
import { renderTemplate } from "../helpers/handlebars";
import { element, query } from "../helpers/html";
import { Hooks } from "../hooks";
import { Queue } from "../pending";
import { game, ui } from "../state";
import { FormDataExtended } from "./form-data";
import { disableControls } from "./sheets";
import { classChain, makeDraggable, place, type Position, raise } from "./window";

export interface V1Options extends Position {
  template?: string;
  classes?: string[];
  title?: string;
}

interface HeaderButton {
  label: string;
  class: string;
  icon: string;
  onclick(event: Event): unknown;
}

let lastId = 0;

export class Application {
  static get defaultOptions(): V1Options {
    return { classes: [], width: 480 };
  }

  readonly appId = ++lastId;
  readonly options = (this.constructor as typeof Application).defaultOptions;
  readonly position: Position = { width: this.options.width, height: this.options.height };
  readonly #queue = new Queue();
  #frame: HTMLElement | undefined;

  get id(): string {
    return `app-${String(this.appId)}`;
  }
  get title(): string {
    return this.options.title ?? "";
  }
  get template(): string {
    return this.options.template ?? "";
  }
  get element(): JQuery {
    return jQuery(this.#frame ?? []);
  }
  get rendered(): boolean {
    return this.#frame !== undefined;
  }
  getData(): Data | Promise<Data> {
    return {};
  }
  activateListeners(...args: [html: JQuery]): void;
  activateListeners(): void {
    // For subclasses to override.
  }

  /** Returns at once, unlike V2. The hook gets the whole window the first time, and only the inner form after that. */
  render(force = false): this {
    void this.#queue.add(async () => {
      if (!force && !this.#frame) return;
      const data = await this.getData();
      const inner = element(await renderTemplate(this.template, data));
      const isFirst = !this.#frame;
      const frame = (this.#frame ??= this.#buildFrame());
      query(frame, ".window-title").textContent = this.title;
      query(frame, ".window-content").replaceChildren(inner);
      ui.windows[this.appId] = this;
      this.activateListeners(jQuery(inner));
      const html = jQuery(isFirst ? frame : inner);
      for (const { name } of classChain(this)) Hooks.callAll(`render${name}`, this, html, data);
      if (isFirst) this.setPosition();
      if (force) this.bringToTop();
    });
    return this;
  }
  close(): Promise<void> {
    return this.#queue.add(() => {
      if (!this.#frame) return;
      for (const { name } of classChain(this)) Hooks.callAll(`close${name}`, this, this.element);
      this.#frame.remove();
      this.#frame = undefined;
      Reflect.deleteProperty(ui.windows, this.appId);
    });
  }
  setPosition(position: Position = {}): void {
    if (this.#frame) place(this.#frame, Object.assign(this.position, position));
  }
  bringToTop(): void {
    if (this.#frame) raise(this.#frame);
  }

  #buildFrame(): HTMLElement {
    const frame =
      element(`<div id="${this.id}" class="app window-app themed theme-light ${this.options.classes?.join(" ") ?? ""}"
      data-appid="${String(this.appId)}" role="region" aria-labelledby="${this.id}-title">
      <header class="window-header" role="none"><h1 class="window-title" id="${this.id}-title"></h1></header>
      <section class="window-content"></section></div>`);
    const buttons: HeaderButton[] = [
      { label: "Close", class: "close", icon: "fa-solid fa-xmark", onclick: () => this.close() },
    ];
    for (const { name } of classChain(this)) Hooks.callAll(`get${name}HeaderButtons`, this, buttons);
    const header = query(frame, ".window-header");
    for (const button of buttons) {
      const label = escapeHTML(game.i18n.localize(button.label));
      const link = element(
        `<a class="header-button control ${button.class}"><i class="${button.icon}"></i> ${label}</a>`,
      );
      link.addEventListener("click", (event) => void button.onclick(event));
      header.append(link);
    }
    makeDraggable(frame, ".header-button", this.setPosition.bind(this));
    document.body.append(frame);
    return frame;
  }
}

/** Its template's root is the form, and any change submits every named field. */
export class ActorSheet extends Application {
  static override get defaultOptions(): V1Options {
    return { ...super.defaultOptions, classes: ["sheet", "actor"] };
  }

  form: HTMLFormElement | null = null;

  constructor(readonly object: Actor) {
    super();
    object.apps[this.appId] = this;
  }

  get document(): Actor {
    return this.object;
  }
  get actor(): Actor {
    return this.object;
  }
  get token(): Actor["token"] {
    return this.object.token;
  }
  override get id(): string {
    return `${this.constructor.name}-${this.object.uuid.replaceAll(".", "-")}`;
  }
  override get title(): string {
    return this.object.name;
  }
  get isEditable(): boolean {
    return this.object.isOwner;
  }
  override getData(): Data | Promise<Data> {
    const { actor, isEditable: editable } = this;
    return { actor, document: actor, data: actor.toObject(false), editable, owner: actor.isOwner };
  }
  override activateListeners(html: JQuery): void {
    const form = (this.form = html[0] as HTMLFormElement);
    if (!this.isEditable) disableControls(form);
    html.on("change submit", (event) => {
      event.preventDefault();
      if (this.isEditable) void this.object.update(new FormDataExtended(form).object);
    });
  }
}
