import "./ui/render/styles";
import { announceEntries, api } from "./api";
import type { Api } from "./api-types";
import { connect } from "./foundry";
import { adapter } from "./foundry/documents";
import { host } from "./foundry/host";
import { setting } from "./foundry/settings";
import { MODULE_ID } from "./util/module-id";
import { addSurfaces } from "./ui";
import { watchChat } from "./ui/chat/chat";
import { openHand } from "./ui/hand/hand";
import { askToStartSession, openPouch } from "./ui/pouch";
import { addSelfCheck } from "./ui/self-check";

const publicApi: Api = { ...api, askToStartSession, openPouch, openHand: () => openHand() };

Hooks.once("init", () => {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api: publicApi });
  connect();
  announceEntries();
  addSurfaces();
  addSelfCheck();
});

Hooks.once("setup", () => {
  Hooks.callAll(`${MODULE_ID}.init`, publicApi);
  adapter().install?.(host);
  adapter().hideOwnHeroPoints?.(() => setting("heroPoints") && setting("hideOwnHeroPoints"));
  watchChat(adapter().renderHook);
});
