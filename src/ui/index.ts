import { present } from "../foundry/presenter";
import { settingChanged } from "../foundry/settings";
import { whenGm } from "../foundry/when-gm";
import { watchMoments } from "./banners/banners";
import { watchDealCards } from "./draw/deal-card";
import { addDrawPanel } from "./draw/draw-panel";
import { watchDraws } from "./draw/follow-deals";
import { registerPreferences } from "./stage/preferences";
import { addStage } from "./stage/stage";
import { announce } from "./notices/announce";
import { watchReadiedEffects } from "./notices/passed-over";
import { watchForFallingBehind } from "./notices/behind";
import { watchDice } from "./stage/dice";
import { addHand } from "./hand/hand";
import { addChatMenu } from "./chat/menu";
import { addPouch } from "./pouch";
import { addPrompt } from "./fall/prompt";
import { watchSheets } from "./sheet/sheets";
import { followChanges, refreshAll } from "./controls/slots";
import { loadUndoCheck } from "./words/undo";
import { loadTemplates } from "./controls/templates";
import { watchTracker } from "./tracker/tracker";
import { warnOfUnknownVersion } from "./notices/unknown-version";
import { addWelcome } from "./chat/welcome";

/** Only the serving tab makes the cards and pages that are stored. */
const storedMarkup = (): Promise<typeof import("./chat/announcement-card")> => import("./chat/announcement-card");

/** Adds every surface but chat, whose hook depends on the game system. Called during `init`. */
export function addSurfaces(): void {
  present({
    card: async (entry) => (await storedMarkup()).card(entry),
    page: async (entries) => (await storedMarkup()).page(entries),
  });
  whenGm(() => Promise.all([storedMarkup(), loadUndoCheck().then(refreshAll)]));
  for (const add of [addChatMenu, addHand, registerPreferences, addStage, addPouch, addWelcome, warnOfUnknownVersion])
    add();
  for (const watch of [
    watchDealCards,
    watchDice,
    watchForFallingBehind,
    watchReadiedEffects,
    watchSheets,
    watchTracker,
  ])
    watch();
  const loaded = loadTemplates();
  Hooks.once("setup", () => {
    void loaded.then(refreshAll);
    followChanges();
    settingChanged.on((key) => ["table", "server", "handPosition", "handWelcomed"].includes(key) || refreshAll());
  });
  Hooks.once("ready", () => {
    watchDraws();
    addDrawPanel();
    watchMoments();
    announce();
    addPrompt();
  });
}
