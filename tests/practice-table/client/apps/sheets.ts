import { type Data, escapeHTML } from "../../shared/objects";
import type { Actor } from "../documents/actor";
import type { ClientDocument } from "../documents/document";
import type { JournalEntry } from "../documents/library";
import type { TokenDocument } from "../documents/scene";
import { enrichHTML } from "../helpers/enrich";
import { cleanHTML } from "../helpers/html";
import { game } from "../state";
import { ApplicationV2, type AppOptions } from "./application";
import type { FormDataExtended } from "./form-data";

/** A sheet that its viewer may not edit has every control disabled, a module's included if it is there by then. */
export function disableControls(root: Element): void {
  for (const control of root.querySelectorAll("input, select, textarea, button")) control.setAttribute("disabled", "");
}

export class DocumentSheetV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    form: {
      handler(this: DocumentSheetV2, _event: Event, _form: HTMLFormElement, data: FormDataExtended) {
        return this.isEditable ? this.document.update(data.object) : undefined;
      },
    },
  };

  override _initializeApplicationOptions(options: Data): AppOptions {
    const uniqueId = `${this.constructor.name}-${(options.document as ClientDocument).uuid.replaceAll(".", "-")}`;
    return super._initializeApplicationOptions({ ...options, uniqueId });
  }
  get document(): ClientDocument {
    return this.options.document as ClientDocument;
  }
  override get title(): string {
    return this.document.name;
  }
  get isEditable(): boolean {
    return this.document.isOwner && !this.document.pack;
  }
  override _prepareContext(): Data | Promise<Data> {
    const { document, isEditable: editable, id: rootId } = this;
    return Promise.resolve({ document, source: document._source, editable, user: game.user, rootId });
  }
  override _onFirstRender(): void {
    this.document.apps[this.id] = this;
  }
  override _onRender(): void {
    if (!this.isEditable && this.window.content) disableControls(this.window.content);
  }
  override _onClose(): void {
    Reflect.deleteProperty(this.document.apps, this.id);
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Data = { classes: ["actor"], position: { width: 480 } };

  get actor(): Actor {
    return this.options.document as Actor;
  }
  get token(): TokenDocument | null {
    return this.actor.token;
  }
}

/** Shows every page, in order. It does not edit them. */
export class JournalEntrySheet extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Data = { classes: ["journal-sheet"], position: { width: 700, height: 620 } };

  override async _renderHTML(): Promise<string> {
    const pages = (this.options.document as JournalEntry).pages.contents.sort((a, b) => a.sort - b.sort);
    const articles = pages.map(
      async ({ id, name, title, text }) => `<article class="journal-entry-page" data-page-id="${id}">
        ${title.show ? `<h2>${escapeHTML(name)}</h2>` : ""}
        <section class="journal-page-content">${await enrichHTML(cleanHTML(text.content ?? ""))}</section></article>`,
    );
    return `<div class="journal-entry-pages" tabindex="0">${(await Promise.all(articles)).join("")}</div>`;
  }
  override _replaceHTML(result: unknown, content: HTMLElement): void {
    content.innerHTML = String(result);
  }
}
