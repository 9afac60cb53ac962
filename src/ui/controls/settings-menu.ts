import { MODULE_ID } from "../../util/module-id";

/** The words of a button in the settings, as keys of the module's strings. */
interface MenuWords {
  name: string;
  label: string;
  hint: string;
}

/** Gives the GM a button in the module's settings, for a window whose code is loaded only when it is opened. */
export function addSettingsMenu(key: string, words: MenuWords, icon: string, open: () => Promise<void>): void {
  // Foundry wants an application's class, and renders a new one at each click.
  class Opener extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open();
      return this;
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    name: `${MODULE_ID}.${words.name}`,
    label: `${MODULE_ID}.${words.label}`,
    hint: `${MODULE_ID}.${words.hint}`,
    icon,
    restricted: true,
    type: Opener,
  });
}
