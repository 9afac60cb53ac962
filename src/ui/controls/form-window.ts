import type { DeepPartial } from "@league-of-foundry-developers/foundry-vtt-types/utils";
import { changed } from "../../foundry/changed";
import { dropFocusAfterClicks } from "./controls";
import { carryEdits, fieldsIn, isEdited, markFields } from "./fields";
import { FormState } from "./form-state";
import { loadTemplates } from "./templates";

import ApplicationV2 = foundry.applications.api.ApplicationV2;
import HandlebarsApplicationMixin = foundry.applications.api.HandlebarsApplicationMixin;

export type WindowOptions = ApplicationV2.DefaultOptions;
export type Parts = Record<string, HandlebarsApplicationMixin.HandlebarsTemplatePart>;
export type RenderOptions = DeepPartial<ApplicationV2.RenderOptions>;

/**
 * A window of the GM's that redraws itself whenever the table changes, without disturbing what is being typed in it.
 * In a `form[data-edits]`, unsaved and wrong fields are marked. Closing the window drops what was not saved.
 */
export abstract class FormWindow<View extends object> extends HandlebarsApplicationMixin(ApplicationV2)<View> {
  static override DEFAULT_OPTIONS: WindowOptions = {
    classes: ["fate-shards-window"],
    window: { contentClasses: ["fate-shards-parts"] },
  };

  /** The markup that each part was last drawn with. */
  readonly #drawn = new Map<string, string>();
  /** Which requests are under way, and which button waits for its second click. */
  readonly #buttons = new FormState(redrawSoon);

  /** Adds the faults that no field's own range can tell, with `setCustomValidity`. */
  protected checkForm?(form: HTMLFormElement): void;

  /** Marks a form's unsaved and wrong fields. */
  mark(form: HTMLFormElement, sent = false): void {
    for (const field of fieldsIn(form)) field.setCustomValidity("");
    this.checkForm?.(form);
    markFields(form, sent);
  }

  /** Runs a request and redraws. A repeat of it is ignored until it has been answered. */
  async once(key: string, request: () => unknown): Promise<void> {
    if (this.#buttons.busy.has(key)) return;
    this.#buttons.busy.add(key);
    try {
      await request();
    } finally {
      this.#buttons.busy.delete(key);
    }
    await this.render();
  }

  /** Whether every field of a form is right. If not, the first wrong one gets the focus. */
  isSound(form: HTMLFormElement): boolean {
    this.mark(form, true);
    const wrong = fieldsIn(form).find((field) => field.ariaInvalid);
    wrong?.focus();
    return !wrong;
  }

  /** Saves a form unless a field is wrong. Once `save` has succeeded, its fields show what is saved again. */
  async saveForm(form: HTMLFormElement, save: () => Promise<{ ok: boolean }>): Promise<void> {
    if (!this.isSound(form) || !fieldsIn(form).some(isEdited)) return;
    const name = form.getAttribute("name") ?? "";
    await this.once(name, async () => {
      if (!(await save()).ok) return;
      // This replaces the form, so it is looked up again.
      await this.render();
      this.formNamed(name)?.reset();
    });
  }

  formNamed(name: string): HTMLFormElement | undefined {
    const forms = Object.values(this.parts).flatMap((part) => [...part.querySelectorAll("form")]);
    return forms.find((form) => form.getAttribute("name") === name);
  }

  /** The button that is waiting for its second click. */
  get confirming(): string | undefined {
    return this.#buttons.confirming;
  }

  /** Whether this is the second click on a button. After the first, it waits a while for the second. */
  isSecondClick(key: string): boolean {
    const second = this.confirming === key;
    this.#buttons.awaitSecondClick(second ? undefined : key);
    return second;
  }

  protected override async _preFirstRender(context: DeepPartial<View>, options: RenderOptions): Promise<void> {
    await super._preFirstRender(context, options);
    // The parts use the module's partials.
    await loadTemplates();
  }

  /** Until now the window was not among the open ones, so it may have missed a change while it was being drawn. */
  protected override async _onFirstRender(context: DeepPartial<View>, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    redrawSoon();
  }

  /** A part that would look the same is left in place, so that no click or open list is lost to a redraw. */
  protected override _replaceHTML(
    parts: Record<string, HTMLElement>,
    content: HTMLElement,
    options: RenderOptions,
  ): void {
    const different = Object.entries(parts).filter(([id, part]) => this.#drawn.get(id) !== part.outerHTML);
    for (const [id, part] of different) this.#drawn.set(id, part.outerHTML);
    super._replaceHTML(Object.fromEntries(different), content, options);
    for (const [, part] of different) {
      for (const form of part.querySelectorAll<HTMLFormElement>("form[data-edits]")) this.mark(form);
    }
  }

  protected override _preSyncPartState(
    partId: string,
    fresh: HTMLElement,
    prior: HTMLElement,
    state: HandlebarsApplicationMixin.PartState,
  ): void {
    super._preSyncPartState(partId, fresh, prior, state);
    // Foundry gives the focus back only to an element that has an id or a name.
    const { action, id } = prior.querySelector<HTMLElement>("[data-action]:focus")?.dataset ?? {};
    if (action) state.focus ??= `[data-action="${action}"]${id ? `[data-id="${CSS.escape(id)}"]` : ""}`;
    carryEdits(prior, fresh);
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const markAround = ({ target }: Event): void => {
      const form = (target as HTMLElement).closest<HTMLFormElement>("form[data-edits]");
      if (form) this.mark(form);
    };
    this.element.addEventListener("input", markAround);
    // A form tells of its reset before its fields have changed.
    this.element.addEventListener("reset", (event) => void setTimeout(() => markAround(event)));
    dropFocusAfterClicks(this.element);
    this.element.addEventListener("click", guardClick, { capture: true });
    this.element.addEventListener("keydown", guardKey);
  }
}

/** What the helpers below need of a window, whatever its view. */
type AnyWindow = Pick<FormWindow<never>, "once" | "saveForm"> & { render(): Promise<unknown> };

/** An action for a window's options. It is handed its button's data, and the window is redrawn afterwards. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it gives `run` the window's own class
export function action<App extends AnyWindow>(
  run: (app: App, data: DOMStringMap & { id: string }) => unknown,
): ApplicationV2.ClickAction {
  return function (this: unknown, _event, { dataset }) {
    const app = this as App;
    const id = dataset.id ?? "";
    return app.once(`${dataset.action ?? ""} ${id}`, () => run(app, Object.assign({}, dataset, { id })));
  };
}

/** A form that is saved by its button or by Enter, if something in it was edited and nothing is wrong. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it gives `save` the window's own class
export function onSubmit<App extends AnyWindow>(
  save: (app: App, form: HTMLFormElement) => Promise<{ ok: boolean }>,
): ApplicationV2.FormConfiguration {
  return {
    submitOnChange: false,
    closeOnSubmit: false,
    handler(this: App, _event, form) {
      return this.saveForm(form, () => save(this, form));
    },
  };
}

/** A form whose every change takes effect at once. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it gives `run` the window's own class
export function onChange<App extends AnyWindow>(
  run: (app: App, form: HTMLFormElement) => unknown,
): ApplicationV2.FormConfiguration {
  return {
    submitOnChange: true,
    closeOnSubmit: false,
    async handler(this: App, _event, form) {
      await run(this, form);
      await this.render();
    },
  };
}

function guardClick(event: MouseEvent): void {
  const button = (event.target as HTMLElement).closest<HTMLElement>(".fate-shards button");
  // The second half of a double click would confirm the first, or land on whatever has moved under the pointer.
  if (button && event.detail > 1 && button.dataset.action !== "tab") {
    event.preventDefault();
    event.stopPropagation();
  }
}

function guardKey(event: KeyboardEvent): void {
  // Foundry would take these for its own key bindings.
  if (["Enter", " ", "Tab"].includes(event.key)) event.stopPropagation();
  // A held key would give the second click that a button asks for.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}

let redrawTimer: number | undefined;

/** Redraws the open windows once the changes of this moment are in. */
function redrawSoon(): void {
  redrawTimer ??= window.setTimeout(() => {
    redrawTimer = undefined;
    for (const app of foundry.applications.instances.values()) if (app instanceof FormWindow) void app.render();
  });
}

changed.on(redrawSoon);

/** Shows the window with this id, making it if it is not open. */
export async function showWindow(id: string, make: () => ApplicationV2.Any): Promise<void> {
  await (foundry.applications.instances.get(id) ?? make()).render({ force: true });
}
