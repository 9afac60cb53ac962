import type { Data } from "../../shared/objects";
import { loadTemplates, renderTemplate } from "../helpers/handlebars";
import { fragment } from "../helpers/html";
import type { ApplicationV2, FormConfig, RenderOptions } from "./application";

export interface Part {
  template: string;
  templates?: string[];
  id?: string;
  classes?: string[];
  scrollable?: string[];
  forms?: Record<string, FormConfig>;
  root?: boolean;
}

interface PartState {
  focus?: string;
  scrollPositions: [string, number][];
}

const within = (root: HTMLElement, selector: string) => (selector ? root.querySelector<HTMLElement>(selector) : root);

export function HandlebarsApplicationMixin<T extends typeof ApplicationV2>(Base: T): T {
  class HandlebarsApplication extends (Base as typeof ApplicationV2) {
    static PARTS: Record<string, Part> = {};
    readonly parts: Record<string, HTMLElement> = {};
    #descriptors: Record<string, Part> = {};

    _configureRenderParts(...args: [options: RenderOptions]): Record<string, Part>;
    _configureRenderParts(): Record<string, Part> {
      return { ...(this.constructor as typeof HandlebarsApplication).PARTS };
    }
    override _configureRenderOptions(options: RenderOptions): void {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }
    _preparePartContext(...[id, context]: [id: string, context: Data, options: RenderOptions]): Promise<Data> {
      return Promise.resolve(Object.assign(context, { partId: `${this.id}-${id}` }));
    }

    override async _renderHTML(context: Data, options: RenderOptions): Promise<Record<string, HTMLElement>> {
      const rendered: Record<string, HTMLElement> = {};
      for (const id of options.parts ?? []) {
        const part = this.#descriptors[id];
        if (!part) throw new Error(`Part "${id}" is not a supported template part for ${this.constructor.name}`);
        await loadTemplates([part.template, ...(part.templates ?? [])]);
        const nodes = fragment(
          await renderTemplate(part.template, await this._preparePartContext(id, context, options)),
        );
        if (!part.root && nodes.childElementCount !== 1) {
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        }
        const root = part.root ? document.createElement("div") : (nodes.firstElementChild as HTMLElement);
        if (part.root) root.append(nodes);
        if (part.id) root.id = `${this.id}-${part.id}`;
        root.dataset.applicationPart = id;
        root.classList.add(...(part.classes ?? []));
        rendered[id] = root;
      }
      return rendered;
    }

    override _replaceHTML(result: unknown, content: HTMLElement, options: RenderOptions): void {
      for (const [id, fresh] of Object.entries(result as Record<string, HTMLElement>)) {
        const isRoot = this.#descriptors[id]?.root;
        const prior = isRoot ? content : content.querySelector<HTMLElement>(`[data-application-part="${id}"]`);
        const state: PartState = { scrollPositions: [] };
        if (prior) this._preSyncPartState(id, fresh, prior, state);
        if (isRoot) content.replaceChildren(...fresh.childNodes);
        else if (prior) prior.replaceWith(fresh);
        else content.append(fresh);
        const placed = (this.parts[id] = isRoot ? content : fresh);
        if (prior) this._syncPartState(id, placed, prior, state);
        this._attachPartListeners(id, placed, options);
      }
    }

    /** Focus is remembered only for an element with an id or a name, which is not escaped. Unsaved typing is lost. */
    _preSyncPartState(id: string, _fresh: HTMLElement, prior: HTMLElement, state: PartState): void {
      const focused = prior.contains(document.activeElement) ? document.activeElement : null;
      const name = focused?.getAttribute("name");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (name) state.focus = `[name="${name}"]`;
      const scrollable = this.#descriptors[id]?.scrollable ?? [];
      state.scrollPositions = scrollable.map((selector) => [selector, within(prior, selector)?.scrollTop ?? 0]);
    }
    _syncPartState(_id: string, fresh: HTMLElement, _prior: HTMLElement, state: PartState): void {
      if (state.focus) within(fresh, state.focus)?.focus();
      for (const [selector, top] of state.scrollPositions) within(fresh, selector)?.scrollTo({ top });
    }
    _attachPartListeners(...[id, root]: [id: string, root: HTMLElement, options: RenderOptions]): void {
      for (const [selector, config] of Object.entries(this.#descriptors[id]?.forms ?? {})) {
        const form = root.matches(selector) ? root : within(root, selector);
        if (!form) throw new Error(`Part "${id}" has no form that matches ${selector}`);
        form.addEventListener("submit", (event) => void this._onSubmitForm(config, event));
        form.addEventListener("change", this._onChangeForm.bind(this, config));
      }
    }
  }
  return HandlebarsApplication as unknown as T;
}
