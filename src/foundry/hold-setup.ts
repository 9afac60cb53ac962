import { wrap } from "../systems/common/wrap";

/**
 * Has Foundry wait for something before `setup`, and so before it draws anything or anyone rolls. Call it during `init`.
 * Foundry awaits no hook, and a browser does not hold up the page for a script's top-level `await`. But Foundry does
 * await its language files, so the two are fetched side by side.
 */
export function holdSetupFor(loading: Promise<unknown>): void {
  wrap("foundry.helpers.Localization.prototype.setLanguage", async (wrapped, ...args: unknown[]) => {
    await Promise.all([wrapped(...args), loading]);
  });
}
