import { game } from "../state";
import { cleanHTML, closest, element } from "./html";

const TRIGGER = "[data-tooltip], [data-tooltip-text], [data-tooltip-html]";
const DELAY = 500;

export class TooltipManager {
  readonly tooltip = element('<aside id="tooltip" role="tooltip" hidden></aside>');
  element: HTMLElement | null = null;
  #timer: number | undefined;

  activateEventListeners(): void {
    document.body.append(this.tooltip);
    document.body.addEventListener("pointerover", (event) => {
      const target = closest(event, TRIGGER);
      if (target && target === this.element) return;
      this.deactivate();
      if (target) this.#timer = window.setTimeout(this.activate.bind(this), DELAY, target);
    });
    document.body.addEventListener("pointerdown", this.deactivate.bind(this));
  }

  activate(target: HTMLElement, options: { text?: string; html?: string } = {}): void {
    if (!target.isConnected) return;
    const { tooltip = "", tooltipText, tooltipHtml } = target.dataset;
    const [text, html] = [options.text ?? tooltipText, options.html ?? tooltipHtml];
    // A system's real cards name keys that its stand-in does not carry, so only a module's can be missing.
    const isKey = game.i18n.has(tooltip) || game.i18n._moduleScopes.has(tooltip.split(".")[0] ?? "");
    if (html !== undefined) this.tooltip.innerHTML = cleanHTML(html);
    else if (text !== undefined || !tooltip) this.tooltip.textContent = text ?? target.ariaLabel;
    else this.tooltip.innerHTML = cleanHTML(isKey ? game.i18n.localize(tooltip) : tooltip);

    this.element = target;
    this.tooltip.hidden = false;
    const [box, { offsetWidth, offsetHeight }] = [target.getBoundingClientRect(), this.tooltip];
    const left = Math.min(Math.max(box.left + (box.width - offsetWidth) / 2, 4), innerWidth - offsetWidth - 4);
    const top = box.top > offsetHeight + 8 ? box.top - offsetHeight - 4 : box.bottom + 4;
    Object.assign(this.tooltip.style, { left: `${String(left)}px`, top: `${String(top)}px` });
  }

  deactivate(): void {
    clearTimeout(this.#timer);
    this.element = null;
    this.tooltip.hidden = true;
  }
}
