import { MODULE_ID } from "../../util/module-id";

declare global {
  interface SettingConfig {
    "fate-shards.showDraw": boolean;
    "fate-shards.showBanners": boolean;
    "fate-shards.playSounds": boolean;
  }
}

const PREFERENCES = ["showDraw", "showBanners", "playSounds"] as const;

/** Whether this user wants the draw, the banners or the sounds. */
export const wants = (preference: (typeof PREFERENCES)[number]): boolean => game.settings.get(MODULE_ID, preference);

/** Whether this user's device asks for as little movement on the screen as possible. */
export const wantsStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Lets each user turn those off for themselves. */
export function registerPreferences(): void {
  for (const key of PREFERENCES) {
    game.settings.register(MODULE_ID, key, {
      name: `${MODULE_ID}.settings.${key}.name`,
      hint: `${MODULE_ID}.settings.${key}.hint`,
      scope: "user",
      config: true,
      type: Boolean,
      default: true,
    });
  }
}
