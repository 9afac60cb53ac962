import { MODULE_ID } from "../../util/module-id";

/** A sentence of the module's, to stand on one of the system's cards. */
export const noteElement = (key: string): HTMLElement =>
  Object.assign(document.createElement("p"), {
    className: MODULE_ID,
    textContent: game.i18n.localize(`${MODULE_ID}.${key}`),
  });
