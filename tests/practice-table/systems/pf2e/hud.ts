/** An imitation of the tracker of the module PF2e HUD. Tables play from it, and never open core's. */
import { element, escapeHTML, game, Hooks } from "../../client/index";

export function installHud(): void {
  const tracker = element('<ol id="pf2e-hud-tracker" aria-label="Turn order"></ol>');
  Hooks.on("renderCombatTracker", (_tracker: unknown, core: HTMLElement) => {
    core.style.display = "none";
    core.after(tracker);
    tracker.innerHTML = (game.combat?.turns ?? []).map(({ name }) => `<li>${escapeHTML(name)}</li>`).join("");
  });
}
