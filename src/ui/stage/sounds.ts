import { setting } from "../../foundry/settings";
import type { Tier } from "../../rules/model/shards";
import { MODULE_ID } from "../../util/module-id";

/** The files that scripts/sounds.ts makes. A tier's sound is that of drawing it. */
export type Sound = Tier | "pouch" | "shard" | "spend" | "burn" | "undo" | "deed" | "rescue" | "ascension" | "fall";

/** Plays a sound on this client alone, at Foundry's interface volume. */
export function play(sound: Sound): void {
  // Until the user first touches the page, Foundry would save sounds up and then play them all at once.
  if (!setting("playSounds") || game.audio.locked) return;
  const src = `modules/${MODULE_ID}/sounds/${sound}.wav`;
  foundry.audio.AudioHelper.play({ src, volume: 0.8, channel: "interface" }, false).catch(console.warn);
}
