/** As much of the Tidy 5e Sheets module as places another module's content. Choose it in `flags.core.sheetClass`. */
import { ActorSheetV2, type Data, element, escapeHTML, game, Hooks, registerSheet } from "../../client/index";

class HtmlContent {
  declare html: string;
  declare injectParams: { selector: string; position: InsertPosition };
  declare onRender?: (params: Data) => void;

  constructor(props: Data) {
    Object.assign(this, props);
  }
}

const contents: HtmlContent[] = [];

class Tidy5eCharacterSheetQuadrone extends ActorSheetV2 {
  static override DEFAULT_OPTIONS: Data = { classes: ["tidy5e-sheet", "quadrone"], position: { width: 640 } };

  override _renderHTML(): string {
    return `<header class="sheet-header"><h1 data-tidy-sheet-part="name-header-row">${escapeHTML(this.actor.name)}</h1></header>
      <div class="sidebar flexcol" data-tidy-sheet-part="sidebar-container">
        <div class="sidebar-header" data-tidy-sheet-part="sidebar-header">Favorites</div></div>`;
  }

  /** The sheet's own markup is drawn once. Added content is thrown away and inserted anew on every render. */
  override _replaceHTML(result: unknown, root: HTMLElement): void {
    const isFullRender = !root.childElementCount;
    if (isFullRender) root.innerHTML = String(result);
    for (const old of root.querySelectorAll('[data-tidy-render-scheme="handlebars"]')) old.remove();
    for (const { html, injectParams, onRender } of contents) {
      for (const anchor of root.querySelectorAll(injectParams.selector)) {
        const node = element(html);
        node.dataset.tidyRenderScheme = "handlebars";
        anchor.insertAdjacentElement(injectParams.position, node);
      }
      // `nodes` should list what was inserted, but Tidy leaves it empty.
      onRender?.({ app: this, element: root.parentElement, data: {}, isFullRender, nodes: [] });
    }
  }
}

export function installTidy(): void {
  registerSheet("Actor", "dnd5e", Tidy5eCharacterSheetQuadrone, { types: ["character"] });
  const registerCharacterContent = (content: HtmlContent, { layout = "all" } = {}) => {
    if (layout === "all" || layout === "quadrone") contents.push(content);
  };
  Hooks.once("ready", () => {
    const api = { models: { HtmlContent }, registerCharacterContent };
    const entry = { id: "tidy5e-sheet", title: "Tidy 5e Sheets", version: "12.0.0", active: true, api };
    game.modules.set(entry.id, entry);
    Hooks.callAll("tidy5e-sheet.ready", api);
  });
}
