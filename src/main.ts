/** Everything that the module starts, in order. */
import "./ui/controls/styles";
import { announceEntries, api } from "./api";
import type { Api } from "./api-types";
import { noteDeletedRolls } from "./foundry/annotate/deletions";
import { recordHits } from "./foundry/annotate/hits";
import { annotateRolls } from "./foundry/annotate/rolls";
import { adapter, isStream } from "./foundry/documents";
import { freshness, watchElection } from "./foundry/election/serving-tab";
import { holdSetupFor, onSetup } from "./foundry/hold-setup";
import { loadPart } from "./foundry/parts";
import { watchRecent } from "./foundry/read/recent";
import { watchChanges } from "./foundry/read/watch-changes";
import { tidyAfterSelfChecks } from "./foundry/self-check/leftovers";
import { services } from "./foundry/services";
import { registerSettings } from "./foundry/settings";
import { watchStore } from "./foundry/storage/store";
import { openChannel } from "./foundry/transport/channel";
import { whenGm } from "./foundry/when-gm";
import { loadAdapter } from "./systems";
import { watchMoments } from "./ui/banners/follow-moments";
import { redrawMessage, watchChat } from "./ui/chat/chat";
import { addCardsKey } from "./ui/chat/cards-key";
import { addChatMenu } from "./ui/chat/menu";
import { watchStoredCards } from "./ui/chat/stored-cards";
import { refreshAll } from "./ui/controls/slots";
import { loadTemplates } from "./ui/controls/templates";
import { watchDealCards } from "./ui/draw/deal-card";
import { addDrawPanel } from "./ui/draw";
import { watchDraws } from "./ui/draw/follow-deals";
import { addPrompt } from "./ui/fall/prompt";
import { addHand, openHand } from "./ui/hand/hand";
import { watchMap } from "./ui/map";
import { announce } from "./ui/notices/announce";
import { watchForFallingBehind, watchForMissingParts } from "./ui/notices/behind";
import { watchReadiedEffects } from "./ui/notices/passed-over";
import { addPouch, askToStartSession, openPouch } from "./ui/pouch";
import { redrawOnChanges } from "./ui/redraw";
import { addRulesEditor } from "./ui/rules-editor";
import { addSelfCheck } from "./ui/self-check";
import { watchOwnHeroPoints } from "./ui/sheet/own-hero-points";
import { mountPanel, watchSheets } from "./ui/sheet/sheets";
import { watchDice } from "./ui/stage/dice";
import { addStage } from "./ui/stage/stage";
import { watchTracker } from "./ui/tracker/tracker";
import { loadUndoCheck } from "./ui/words/undo";
import { MODULE_ID } from "./util/module-id";

const publicApi: Api = { ...api, askToStartSession, openPouch, openHand: () => openHand() };

/** Loads what only a GM's tab runs. A tab that cannot must leave the serving to another. */
async function startAsGm(): Promise<void> {
  const parts = await loadPart(
    Promise.all([
      import("./foundry/automatic-commands"),
      import("./ui/chat/announcement-card"),
      import("./ui/chat/first-cards"),
      loadUndoCheck(),
      loadTemplates(),
    ]),
  );
  if (!parts) {
    freshness.fallBehind();
    return;
  }
  const [serving, storedText, firstCards] = parts;
  serving.startServing(storedText);
  firstCards.postFirstCards();
  refreshAll();
}

/** Starts what reads rolls and hit points as they happen. Without the game system's adapter it would misread them. */
async function startGameSystem(adapterLoaded: Promise<unknown>): Promise<void> {
  if (!(await adapterLoaded)) {
    freshness.fallBehind();
    return;
  }
  if (!isStream()) {
    // First, so that a fault in the steps below cannot leave a GM's tab elected and unable to serve.
    whenGm(startAsGm);
    annotateRolls();
    recordHits();
    adapter().install?.({ ...services, panel: mountPanel, redraw: redrawMessage });
    watchOwnHeroPoints();
  }
  watchChat(adapter());
}

function startWhenReady(): void {
  watchDraws();
  addDrawPanel();
  watchMoments();
  announce();
  addPrompt();
}

/** The page `/stream` shows the chat alone. It reads the table for its notes, and never serves, even as a GM. */
function startStream(): void {
  registerSettings();
  watchStore();
  watchRecent();
  watchChanges();
  redrawOnChanges();
  watchStoredCards();
  watchDealCards();
  addRulesEditor();
  Hooks.once("streamReady", watchDraws);
}

Hooks.once("init", () => {
  const adapterLoaded = loadPart(loadAdapter(game.system.id, game.system.version));
  holdSetupFor(adapterLoaded);
  onSetup(() => {
    // Another module may register an adapter here.
    Hooks.callAll(`${MODULE_ID}.init`, publicApi);
    startGameSystem(adapterLoaded).catch(console.error);
  });
  if (isStream()) {
    startStream();
    return;
  }
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api: publicApi });

  // The link to Foundry.
  registerSettings();
  watchElection();
  watchStore();
  watchRecent();
  noteDeletedRolls();
  openChannel();
  watchChanges();
  announceEntries();
  tidyAfterSelfChecks();

  // The screens.
  watchForMissingParts();
  watchForFallingBehind();
  redrawOnChanges();
  addChatMenu();
  addCardsKey();
  addHand();
  addStage();
  addPouch();
  watchDealCards();
  watchStoredCards();
  watchDice();
  watchReadiedEffects();
  watchSheets();
  watchTracker();
  watchMap();
  addRulesEditor();
  addSelfCheck();

  // After whatever the steps above have left for `ready`.
  Hooks.once("ready", startWhenReady);
});
