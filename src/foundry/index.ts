import { onHook } from "../systems/shared";
import { watchArchive } from "./archive";
import { openChannel } from "./channel";
import { watchDuties } from "./duties";
import { recordHits } from "./hits";
import { isRolled, watchRecent } from "./recent";
import { watchServer } from "./server";
import { registerSettings } from "./settings";
import { changed } from "./signal";
import { stampRolls } from "./stamps";
import { watchStore } from "./store";

/** The documents whose changes can alter what the module shows. */
const WATCHED = ["Actor", "ActiveEffect", "Item", "Combat", "Combatant", "User"];

/** Connects the rules to Foundry. Called during `init`. */
export function connect(): void {
  registerSettings();
  watchServer();
  watchStore();
  watchArchive();
  watchRecent();
  stampRolls();
  recordHits();
  watchDuties();
  openChannel();
  const hooks = WATCHED.flatMap((name) => ["create", "update", "delete"].map((verb) => verb + name));
  const others = ["updateChatMessage", "deleteChatMessage", "deleteToken", "userConnected", "controlToken"];
  for (const hook of [...hooks, ...others]) onHook(hook, () => changed.fire());
  Hooks.on("createChatMessage", (message) => {
    if (isRolled(message)) changed.fire();
  });
}
