import { addKey } from "../controls/keys";

/** The part of the screen that the draw and the banners share, so that neither ever covers the other. */
export const stage = Object.assign(document.createElement("div"), { className: "fate-shards-stage" });

/** Nothing on the stage takes the focus by itself, and Foundry keeps Tab for tokens, so a key leads there. */
export function addStage(): void {
  addKey("stage", "moment.key", "KeyJ", () => {
    const button = stage.querySelector("button");
    button?.focus();
    return !!button;
  });
  Hooks.once("ready", () => document.body.prepend(stage));
}
