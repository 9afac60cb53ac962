import { wrap } from "../systems/common/wrap";
import { isStream } from "./documents";

/** The method of Foundry's that is made to wait. */
export const HELD_METHOD = "foundry.helpers.Localization.prototype.setLanguage";

/**
 * Has Foundry wait for something before `setup`, and so before it draws anything or anyone rolls. Call it during `init`.
 * Foundry awaits no hook, and a browser does not hold up the page for a script's top-level `await`. But Foundry does
 * await its language files, so the two are fetched side by side.
 */
export function holdSetupFor(loading: Promise<unknown>): void {
  wrap(HELD_METHOD, async (wrapped, ...args: unknown[]) => {
    await Promise.all([wrapped(...args), loading]);
  });
}

/** Runs something at `setup`. The page `/stream` may have none, so there it runs once the strings have loaded. */
export function onSetup(start: () => void): void {
  Hooks.once(isStream() ? "i18nInit" : "setup", start);
}
