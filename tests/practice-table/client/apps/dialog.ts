import { type Data, escapeHTML } from "../../shared/objects";
import { cleanHTML, query } from "../helpers/html";
import { game } from "../state";
import { ApplicationV2 } from "./application";
import { FormDataExtended } from "./form-data";

interface Button {
  action: string;
  label: string;
  icon?: string;
  default?: boolean;
  callback?: (event: Event, button: HTMLButtonElement, dialog: DialogV2) => unknown;
}

interface DialogOptions extends Data {
  content?: string | HTMLElement;
  buttons?: Button[];
  modal?: boolean;
  rejectClose?: boolean;
  submit?: (result: unknown, dialog: DialogV2) => unknown;
  render?: (event: Event, dialog: DialogV2) => unknown;
  close?: (event: Event, dialog: DialogV2) => unknown;
}

type Preset = DialogOptions & Partial<Record<"ok" | "yes" | "no", Partial<Button>>>;

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog" };

  /** Resolves to the pressed button's result or else its action; dismissal gives `null`. */
  static wait(options: DialogOptions): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const submit = async (result: unknown, dialog: DialogV2) => {
        await options.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...options, submit });
      dialog.addEventListener("render", (event) => void options.render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = options.close?.(event, dialog);
        if (options.rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }
  static confirm({ yes, no, buttons = [], ...options }: Preset): Promise<unknown> {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons: [...answers, ...buttons] });
  }
  static prompt({ ok, buttons = [], ...options }: Preset): Promise<unknown> {
    const answer = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...options, buttons: [answer, ...buttons] });
  }
  static input(options: Preset): Promise<unknown> {
    const callback = (_: Event, { form }: HTMLButtonElement) => form && new FormDataExtended(form).object;
    return this.prompt({ ...options, ok: { callback, ...options.ok } });
  }

  override _renderHTML(): HTMLFormElement {
    const { content = "", buttons = [] } = this.options as DialogOptions;
    if (!buttons.length) throw new Error("You must define at least one entry in config.buttons");
    const footer = buttons.map(
      (button) => `<button type="submit" data-action="${button.action}" ${button.default ? "autofocus" : ""}>
        <i class="${button.icon ?? ""}" inert aria-hidden="true"></i><span>${escapeHTML(game.i18n.localize(button.label))}</span></button>`,
    );
    const form = Object.assign(document.createElement("form"), { className: "dialog-form standard-form" });
    form.innerHTML = `<div class="dialog-content standard-form">${typeof content === "string" ? cleanHTML(content) : content.innerHTML}</div>
      <footer class="form-footer" role="none">${footer.join("")}</footer>`;
    form.addEventListener("submit", (event) => void this.#onSubmit(event));
    return form;
  }
  override _replaceHTML(result: unknown, content: HTMLElement): void {
    content.replaceChildren(result as HTMLFormElement);
  }
  override _onFirstRender(): void {
    const dialog = this.element as HTMLDialogElement;
    dialog[this.options.modal ? "showModal" : "show"]();
    dialog.addEventListener("keydown", ({ key }) => void (key === "Escape" && this.close()));
  }

  async #onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { buttons = [], submit } = this.options as DialogOptions;
    const pressed = (event.submitter ?? query(this.element, ".form-footer button")) as HTMLButtonElement;
    const button = buttons.find(({ action }) => action === pressed.dataset.action);
    const result = (await button?.callback?.(event, pressed, this)) ?? button?.action;
    await submit?.(result, this);
    await this.close();
  }
}
