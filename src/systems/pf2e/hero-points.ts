/** The system's own hero points, for a table that wants only one kind. */
import { stringAt } from "../../util/unknown";

const MENU_ENTRY = "PF2E.RerollMenu.HeroPoint";

/** Older sheets spell the resource in camel case. */
const ON_SHEET = '[data-resource="hero-points"], [data-resource="heroPoints"]';

/** Has a menu entry ask `hidden` whenever the menu opens. Its test is `condition` on Foundry 13 and `visible` on 14. */
function gate(entry: object, hidden: () => boolean): void {
  const key = "visible" in entry ? "visible" : "condition";
  const test: unknown = Reflect.get(entry, key) ?? true;
  const passes = (row: HTMLElement): unknown => (typeof test === "function" ? Reflect.apply(test, entry, [row]) : test);
  Reflect.set(entry, key, (row: HTMLElement) => !hidden() && passes(row));
}

export function hideOwnHeroPoints(hidden: () => boolean): void {
  Hooks.on("renderCharacterSheetPF2e", (_sheet, html) => {
    if (hidden()) html[0]?.querySelector(ON_SHEET)?.closest(".dots")?.remove();
  });
  Hooks.on("getChatMessageContextOptions", (_log, entries) => {
    for (const entry of entries) {
      if ((stringAt(entry, "label") ?? stringAt(entry, "name")) === MENU_ENTRY) gate(entry, hidden);
    }
  });
}
