import { onAnyChange } from "../util/hooks";
import { openChannel } from "./queue/channel";
import { recordHits } from "./record/hits";
import { isRolled, watchRecent } from "./read/recent";
import { watchServer } from "./queue/server";
import { registerSettings } from "./settings";
import { changed } from "./changed";
import { annotateRolls } from "./record/rolls";
import { whenGm } from "./when-gm";
import { watchStore } from "./storage/store";

/** The documents whose changes can alter what the module shows. */
const WATCHED = ["Actor", "ActiveEffect", "Item", "Combat", "Combatant", "User"] as const;

/** Connects the rules to Foundry. Called during `init`. */
export function connect(): void {
  registerSettings();
  watchServer();
  watchStore();
  watchRecent();
  annotateRolls();
  recordHits();
  openChannel();
  whenGm(async () => (await import("./queue/automatic-commands")).startServing());
  const others = ["updateChatMessage", "deleteChatMessage", "deleteToken", "userConnected", "controlToken"] as const;
  for (const name of WATCHED) onAnyChange(name, () => changed.fire());
  for (const hook of others) Hooks.on(hook, () => changed.fire());
  Hooks.on("createChatMessage", (message) => {
    if (isRolled(message)) changed.fire();
  });
}
