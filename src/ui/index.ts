import { present } from "../foundry/presenter";
import { settingChanged } from "../foundry/settings";
import { changed } from "../foundry/changed";
import { whenGm } from "../foundry/when-gm";
import { addMoments } from "./moments";
import { announce } from "./moments/announce";
import { watchForFallingBehind } from "./moments/behind";
import { watchDice } from "./chat/dice";
import { addHand } from "./hand/hand";
import { addChatMenu } from "./chat/menu";
import { addPouch } from "./pouch";
import { addPrompt } from "./moments/prompt";
import { mountPanel, watchSheets } from "./sheet/sheets";
import { refresh, refreshAll } from "./render/slots";
import { loadUndoCheck } from "./render/undo";
import { loadTemplates } from "./render/templates";
import { watchTracker } from "./tracker/tracker";
import { warnOfUnknownVersion } from "./chat/unknown-version";
import { addWelcome } from "./chat/welcome";

/** Only the serving tab makes the cards and pages that are stored. */
const storedMarkup = (): Promise<typeof import("./chat/announcement-card")> => import("./chat/announcement-card");

/** Adds every surface but chat, whose hook depends on the game system. Called during `init`. */
export function addSurfaces(): void {
  present({
    card: async (entry) => (await storedMarkup()).card(entry),
    page: async (entries) => (await storedMarkup()).page(entries),
    panel: mountPanel,
  });
  whenGm(() => Promise.all([storedMarkup(), loadUndoCheck().then(refreshAll)]));
  for (const add of [addChatMenu, addHand, addMoments, addPouch, addWelcome, warnOfUnknownVersion]) add();
  for (const watch of [watchDice, watchForFallingBehind, watchSheets, watchTracker]) watch();
  const loaded = loadTemplates();
  Hooks.once("setup", () => {
    void loaded.then(refreshAll);
    changed.on(refresh);
    settingChanged.on((key) => ["table", "server", "handPosition", "handWelcomed"].includes(key) || refreshAll());
  });
  Hooks.once("ready", () => {
    announce();
    addPrompt();
  });
}
