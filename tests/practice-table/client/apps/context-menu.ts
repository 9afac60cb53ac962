import { escapeHTML } from "../../shared/objects";
import { deprecated } from "../harsh";
import { closest, element, query } from "../helpers/html";
import { game, isV14 } from "../state";

type Test = boolean | ((target: HTMLElement) => unknown);

/** v13 reads `name`, `condition` and `callback`; v14 reads `label`, `visible` and `onClick`. */
export interface MenuEntry {
  icon?: string;
  name?: string;
  condition?: Test;
  callback?: (target: HTMLElement) => unknown;
  label?: string;
  visible?: Test;
  onClick?: (event: Event, target: HTMLElement) => unknown;
}

/** One of the table's own entries, in this generation's shape. */
export function menuEntry(label: string, glyph: string, test: Test, run: (target: HTMLElement) => unknown): MenuEntry {
  const icon = `<i class="fa-solid fa-${glyph}"></i>`;
  if (isV14()) return { label, icon, visible: test, onClick: (_event, target) => run(target) };
  return { name: label, icon, condition: test, callback: run };
}

function read(entry: MenuEntry) {
  const { name, condition, callback } = entry;
  if (!isV14()) {
    if (name === undefined) throw new Error("A v13 context menu entry needs a name");
    return { label: name, test: condition, run: (_event: Event, target: HTMLElement) => callback?.(target) };
  }
  if ([name && !entry.label, condition && !entry.visible, callback && !entry.onClick].includes(true)) {
    deprecated("A context menu entry's name, condition or callback", "label, visible and onClick");
  }
  return { label: entry.label ?? name ?? "", test: entry.visible, run: entry.onClick };
}

const dismiss = () => document.getElementById("context-menu")?.remove();
document.addEventListener("click", dismiss);
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") dismiss();
});

/** The entries are fixed here; only their tests run each time the menu opens. */
export function bindContextMenu(container: HTMLElement, selector: string, given: MenuEntry[]): void {
  const entries = given.map((entry) => ({ ...read(entry), icon: entry.icon ?? "" }));
  container.addEventListener("contextmenu", (event) => {
    const target = closest(event, selector);
    if (!target) return;
    event.preventDefault();
    dismiss();
    const shown = entries.filter(({ test = true }) => (typeof test === "function" ? test(target) : test));
    if (!shown.length) return;
    const menu = element('<nav id="context-menu" aria-label="Context menu"><menu class="context-items"></menu></nav>');
    for (const { label, icon, run } of shown) {
      // A bare class list is understood only by v14.
      const glyph = isV14() && !icon.includes("<") ? `<i class="${icon}"></i>` : icon;
      const item = element(
        `<li class="context-item">${glyph}<span>${escapeHTML(game.i18n.localize(label))}</span></li>`,
      );
      item.addEventListener("click", (click) => void run?.(click, target));
      query(menu, "menu").append(item);
    }
    document.body.append(menu);
    menu.style.left = `${String(Math.min(event.clientX, innerWidth - menu.offsetWidth))}px`;
    menu.style.top = `${String(Math.max(0, Math.min(event.clientY, innerHeight - menu.offsetHeight)))}px`;
  });
}
