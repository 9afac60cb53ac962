import { MODULE_ID } from "../../util/module-id";

/** Binds Shift and a key, which each user can change. `onDown` returns whether it had a use for the press. */
export function addKey(id: string, name: string, key: string, onDown: () => boolean): void {
  // The types brand the names of modifier keys, which are plain strings.
  const editable = [{ key, modifiers: ["Shift"] as never }];
  game.keybindings.register(MODULE_ID, id, { name: `${MODULE_ID}.${name}`, editable, onDown });
}
