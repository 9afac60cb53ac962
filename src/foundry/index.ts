import { onAnyChange } from "../util/hooks";
import { openChannel } from "./transport/channel";
import { recordHits } from "./annotate/hits";
import { isRolled, watchRecent } from "./read/recent";
import { watchElection } from "./election/serving-tab";
import { registerSettings } from "./settings";
import { changed } from "./changed";
import { annotateRolls } from "./annotate/rolls";
import { whenGm } from "./when-gm";
import { watchStore } from "./storage/store";

/** The documents whose changes can alter what the module shows. */
const WATCHED = ["Actor", "ActiveEffect", "Item", "Combat", "Combatant", "User"] as const;

/** Connects the rules to Foundry. Called during `init`. */
export function connect(): void {
  registerSettings();
  watchElection();
  watchStore();
  watchRecent();
  annotateRolls();
  recordHits();
  openChannel();
  whenGm(async () => (await import("./automatic-commands")).startServing());
  const others = ["updateChatMessage", "deleteChatMessage", "deleteToken", "userConnected", "controlToken"] as const;
  for (const name of WATCHED) onAnyChange(name, () => changed.fire());
  for (const hook of others) Hooks.on(hook, () => changed.fire());
  Hooks.on("createChatMessage", (message) => {
    if (isRolled(message)) changed.fire();
  });
}
