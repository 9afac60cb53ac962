import { present } from "../foundry/presenter";
import { settingChanged } from "../foundry/settings";
import { changed } from "../foundry/signal";
import { listen } from "./actions";
import { announce } from "./announce";
import { addDataActions } from "./data";
import { watchDice } from "./dice";
import { addHand } from "./hand";
import { addChatMenu } from "./menu";
import { addPanelActions } from "./panel";
import { addPouch } from "./pouch-window";
import { addPrompt } from "./prompt";
import { mountPanel, watchSheets } from "./sheets";
import { onSlotCreated, refresh, refreshAll } from "./slots";
import { watchStock } from "./stock";
import { card, page } from "./stored";
import { loadTemplates } from "./templates";
import { watchTracker } from "./tracker";
import { addWelcome } from "./welcome";

/** Adds every surface but chat, whose hook depends on the game system. Called during `init`. */
export function addSurfaces(): void {
  present({ card, page, panel: mountPanel });
  onSlotCreated(listen);
  for (const add of [addChatMenu, addDataActions, addHand, addPanelActions, addPouch, addWelcome]) add();
  for (const watch of [watchDice, watchSheets, watchStock, watchTracker]) watch();
  const loaded = loadTemplates();
  Hooks.once("setup", () => {
    void loaded.then(refreshAll);
    changed.on(refresh);
    settingChanged.on((key) => ["table", "server", "handClosed"].includes(key) || refreshAll());
  });
  Hooks.once("ready", () => {
    announce();
    addPrompt();
  });
}
