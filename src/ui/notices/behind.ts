import { election, freshness } from "../../foundry/election/serving-tab";
import { MODULE_ID } from "../../util/module-id";
import { mount, refresh } from "../controls/slots";
import { render } from "../controls/templates";

/** Long enough to read why the page is about to reload. */
const RELOAD_DELAY_MS = 2000;
/** A page never reloads itself twice within this long, so that no fault can make it loop. */
const RELOAD_PAUSE_MS = 30_000;
const RELOADED_AT = `${MODULE_ID}.reloadedAt`;

let isReloading = false;

/** Whether a reload could lose something that the user is writing. */
function isWriting(): boolean {
  const focused = document.activeElement;
  const inField = focused?.matches("textarea, input[type=text]") && !!(focused as HTMLInputElement).value;
  const editors = [...document.querySelectorAll("[contenteditable=true]")];
  return !!inField || editors.some(({ textContent }) => textContent.trim());
}

/** The table waits for the GM's tab, so that one reloads by itself, unless the GM is writing. */
function reloadSoon(): void {
  const sinceLast = Date.now() - Number(sessionStorage.getItem(RELOADED_AT));
  if (isReloading || sinceLast < RELOAD_PAUSE_MS || isWriting()) return;
  isReloading = true;
  refresh();
  setTimeout(() => {
    isReloading = !isWriting();
    refresh();
    if (!isReloading) return;
    sessionStorage.setItem(RELOADED_AT, String(Date.now()));
    location.reload();
  }, RELOAD_DELAY_MS);
}

/** Tells a user whose page has missed changes, and offers the reload that mends it. */
export function watchForFallingBehind(): void {
  freshness.fellBehind.on(() => {
    mount("behind", document.body, {
      draw: () => render("notices/behind", { isReloading }),
      actions: { reload: () => location.reload() },
    });
  });
  election.neededButBehind.on(reloadSoon);
}
