import "./ui/controls/styles";
import { announceEntries, api } from "./api";
import type { Api } from "./api-types";
import { connect } from "./foundry";
import { readHitsFrom } from "./systems/common/hits";
import { adapter } from "./foundry/documents";
import { services } from "./foundry/services";
import { MODULE_ID } from "./util/module-id";
import { addSurfaces } from "./ui";
import { redrawMessage, watchChat } from "./ui/chat/chat";
import { openHand } from "./ui/hand/hand";
import { askToStartSession, openPouch } from "./ui/pouch";
import { addRulesEditor } from "./ui/rules-editor";
import { watchOwnHeroPoints } from "./ui/sheet/own-hero-points";
import { mountPanel } from "./ui/sheet/sheets";
import { addSelfCheck } from "./ui/self-check";

const publicApi: Api = { ...api, askToStartSession, openPouch, openHand: () => openHand() };

Hooks.once("init", () => {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api: publicApi });
  connect();
  announceEntries();
  addSurfaces();
  addRulesEditor();
  addSelfCheck();
});

Hooks.once("setup", () => {
  Hooks.callAll(`${MODULE_ID}.init`, publicApi);
  readHitsFrom(services);
  adapter().install?.({ ...services, panel: mountPanel, redraw: redrawMessage });
  watchOwnHeroPoints();
  watchChat(adapter().renderHook);
});
