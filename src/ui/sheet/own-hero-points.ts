import { adapter } from "../../foundry/documents";
import { setting, settingChanged } from "../../foundry/settings";

const areHidden = (): boolean => setting("heroPoints") && setting("hideOwnHeroPoints");

/** Keeps a game system's own hero points out of sight while the GM wants only the house rule's. Called during `setup`. */
export function watchOwnHeroPoints(): void {
  const system = adapter();
  if (!system.hideOwnHeroPoints) return;
  system.hideOwnHeroPoints(areHidden);
  settingChanged.on((key) => {
    if (key !== "heroPoints" && key !== "hideOwnHeroPoints") return;
    // This redraws only the sheets that are open.
    for (const actor of game.actors) actor.render();
  });
}
