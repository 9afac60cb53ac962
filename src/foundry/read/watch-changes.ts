import { onAnyChange } from "../../util/hooks";
import { changed } from "../changed";
import { isRolled } from "./recent";

/** The documents whose changes can alter what the module shows. */
const WATCHED = ["Actor", "ActiveEffect", "Item", "Combat", "Combatant", "User"] as const;
const OTHER_HOOKS = ["updateChatMessage", "deleteChatMessage", "deleteToken", "userConnected", "controlToken"] as const;

/** Fires `changed` for each of Foundry's events that can alter what the module shows. */
export function watchChanges(): void {
  for (const name of WATCHED) onAnyChange(name, () => changed.fire());
  for (const hook of OTHER_HOOKS) Hooks.on(hook, () => changed.fire());
  Hooks.on("createChatMessage", (message) => {
    if (isRolled(message)) changed.fire();
  });
}
