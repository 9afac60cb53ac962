import type { Data } from "../../shared/objects";
import { ApplicationV2 } from "../apps/application";
import type { Token, TokenDocument } from "../documents/scene";
import { fragment, iconButton } from "../helpers/html";
import { game } from "../state";

/** The buttons round a token. There is one HUD, which moves from token to token and is zoomed with the map. */
export class TokenHUD extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    ...{ id: "token-hud", classes: ["placeable-hud"], tag: "form" },
    window: { frame: false },
  };

  object: Token | undefined;

  get document(): TokenDocument | undefined {
    return this.object?.document;
  }

  async bind(object: Token): Promise<void> {
    this.object = object;
    await this.render({ force: true, position: {} });
  }

  override _renderHTML(): string {
    const hide = game.user.isGM ? iconButton("visibility", "user-secret", "Hide or show this token") : "";
    return `<div class="col left">${hide}</div>
      <div class="col right">${iconButton("target", "bullseye", "Aim at this token")}</div>`;
  }

  /** As with any window made of parts, what a module has added beside them stays. */
  override _replaceHTML(result: unknown, content: HTMLElement): void {
    for (const part of content.querySelectorAll(":scope > .col")) part.remove();
    content.prepend(fragment(String(result)));
  }

  override setPosition(): ApplicationV2["position"] {
    const { document: token } = this;
    const box = document.querySelector(`#board [data-piece="${token?.id ?? ""}"]`)?.getBoundingClientRect();
    if (!box || !token?.parent || !this.rendered) return this.position;
    const [width, height] = [token.width * token.parent.grid.size, token.height * token.parent.grid.size];
    const pixels = Object.entries({ left: box.left, top: box.top, width, height });
    for (const [name, value] of pixels) this.element.style.setProperty(name, `${String(value)}px`);
    this.element.style.transform = `scale(${String(box.width / width)})`;
    return this.position;
  }

  override _onClose(): void {
    this.object = undefined;
  }

  override _onClickAction(_event: MouseEvent, { dataset: { action } }: HTMLElement): void {
    if (action === "target") this.object?.setTarget(!this.object.isTargeted);
    if (action === "visibility") void this.document?.update({ hidden: !this.document.hidden });
  }
}
