import { watchMoments } from "./banners";
import { watchDealCards } from "./deal-card";
import { watchDraws } from "./draw";
import { addDrawPanel } from "./draw-panel";
import { registerPreferences } from "./preferences";
import { addStage } from "./stage";

/** Adds the draw, the banners and the sounds. Called during `init`. */
export function addMoments(): void {
  registerPreferences();
  addStage();
  watchDealCards();
  Hooks.once("ready", () => {
    watchDraws();
    addDrawPanel();
    watchMoments();
  });
}
