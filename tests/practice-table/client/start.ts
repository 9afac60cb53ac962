/** Start-up in Foundry's stages: import, init, i18nInit, setup, a first render, ready. */
import { messageOf } from "../shared/objects";
import { BUILDS, type Manifest, type Welcome } from "../shared/protocol";
import { registerSheet } from "./apps/sheet-registry";
import { JournalEntrySheet } from "./apps/sheets";
import { fillConfig, registerCoreSettings } from "./config";
import { connection } from "./connection";
import { practiceTable, started } from "./controls";
import { installDiceSoNice } from "./dice-so-nice";
import { applyWrite, loadWorld, writeListeners } from "./documents/backend";
import {
  Collection,
  CombatEncounters,
  Scenes,
  Users,
  WorldCollection,
  worldCollections,
} from "./documents/collections";
import { CompendiumCollection } from "./documents/compendium";
import { documents } from "./documents/document";
import { publishGame, publishGlobals } from "./globals";
import { removeSecureContext, strict } from "./harsh";
import { AudioHelper } from "./helpers/audio";
import { followLink } from "./helpers/enrich";
import { query } from "./helpers/html";
import { Localization } from "./helpers/i18n";
import { ClientKeybindings } from "./helpers/keybindings";
import { ClientSettings, worldSettings } from "./helpers/settings";
import { answerQuery, deliverEvent, ModuleSocket } from "./helpers/socket";
import { TooltipManager } from "./helpers/tooltip";
import { Hooks } from "./hooks";
import { canvas, game, params, ui } from "./state";
import type { SystemClient } from "./system";
import { ChatLog, floatingLog } from "./ui/chat-log";
import { CombatTracker } from "./ui/combat-tracker";
import { Notifications } from "./ui/notifications";
import { Players, SceneControls, Sidebar, togglePause } from "./ui/panels";
import { SceneMap } from "./ui/scene-map";
import { Stage } from "./ui/stage";
import { TokenHUD } from "./ui/token-hud";
import { withholdMissingMembers } from "./withheld";

function createGame(welcome: Welcome): void {
  const { generation, system, modules, userId } = welcome;
  const version = [generation, BUILDS[generation]].join(".");
  Object.assign(game, {
    ...{ ready: false, view: params.get("view") ?? "game", paused: false, version, system, userId, user: null },
    release: { generation, build: BUILDS[generation], version },
    world: { id: "practice-table", title: "Practice Table", system: system.id },
    modules: new Collection(modules.map((manifest) => [manifest.id, { flags: {}, ...manifest, active: true }])),
    togglePause,
    audio: strict("game.audio", new AudioHelper()),
    i18n: new Localization((language) => languageFiles(welcome, language)),
    settings: new ClientSettings(),
    keybindings: new ClientKeybindings(),
    socket: strict("game.socket", new ModuleSocket()),
    tooltip: new TooltipManager(),
  });
}

/** A script that fails is reported by the browser, and start-up goes on without it. */
async function importModules(modules: Manifest[]): Promise<void> {
  for (const { id, scripts = [], esmodules = [] } of modules) {
    for (const path of [...scripts, ...esmodules]) {
      const type = esmodules.includes(path) ? "module" : "text/javascript";
      await new Promise((done) => {
        const source = { src: `modules/${id}/${path}`, type, onload: done, onerror: done };
        document.head.append(Object.assign(document.createElement("script"), source));
      });
    }
  }
}

/** The files of the system and the modules that hold one language. */
function languageFiles({ system, modules }: Welcome, language: string): string[] {
  const filesOf = (kind: string, { id, languages = [] }: Manifest) =>
    languages.filter(({ lang }) => lang === language).map(({ path }) => `${kind}/${id}/${path}`);
  return [...filesOf("systems", system), ...modules.flatMap((manifest) => filesOf("modules", manifest))];
}

function setUpDocuments({ world, modules, indexes, active, views, userId }: Welcome): void {
  const collections = {
    users: new Users("User"),
    actors: new WorldCollection("Actor"),
    items: new WorldCollection("Item"),
    scenes: new Scenes("Scene"),
    combats: new CombatEncounters("Combat"),
    journal: new WorldCollection("JournalEntry"),
    macros: new WorldCollection("Macro"),
    tables: new WorldCollection("RollTable"),
    messages: new WorldCollection("ChatMessage"),
  };
  const packs = modules.flatMap(({ id, packs: entries = [] }) =>
    entries.map((entry) => new CompendiumCollection(id, entry, indexes[`${id}.${entry.name}`] ?? [])),
  );
  Object.assign(game, collections, { packs: new Collection(packs.map((pack) => [pack.collection, pack])) });
  Object.defineProperty(game, "combat", { get: () => game.combats.viewed });
  for (const collection of Object.values(collections)) worldCollections.set(collection.documentName, collection);
  loadWorld(world);
  Object.assign(game, { user: game.users.get(userId) });
  for (const user of game.users)
    Object.assign(user, { active: active.includes(user.id), viewedScene: views[user.id] ?? null });
  documents.ready = true;
  for (const collection of Object.values(collections)) for (const document of collection) document.prepareData();
}

async function drawInterface(system: SystemClient): Promise<void> {
  const [stage, map] = [new Stage(system), new SceneMap()];
  canvas.tokens.hud = new TokenHUD();
  const panels = { chat: new ChatLog(), combat: new CombatTracker(), players: new Players() };
  Object.assign(ui, panels, { controls: new SceneControls(), sidebar: new Sidebar() });
  ui.notifications = new Notifications();
  query(document, "#chat-notifications").replaceWith(floatingLog());
  game.tooltip.activateEventListeners();
  document.addEventListener("click", (event) => void followLink(event));
  await Promise.all(Object.values(panels).map((panel) => panel.render(true)));

  await (game.scenes.getName(params.get("scene") ?? "") ?? game.scenes.active)?.view();
  await Promise.all([ui.controls.render(true), ui.combat.render(), stage.render(true), map.render(true)]);
  for (const hook of ["controlToken", "targetToken", "canvasReady"]) Hooks.on(hook, () => stage.render());
  for (const hook of ["controlToken", "canvasReady"]) Hooks.on(hook, () => map.render());
  Hooks.on("canvasReady", () => ui.combat.render());
  writeListeners.push((name) => {
    // The tracker is not redrawn for an actor, a setting or a message, so a module cannot lean on that.
    if (["Combat", "Combatant", "Token", "ActiveEffect"].includes(name)) void ui.combat.render();
    if (["Actor", "Item", "ActiveEffect", "Token", "JournalEntry"].includes(name)) void stage.render();
    if (name === "Token" || name === "Scene") void map.render();
    if (name === "User") void ui.players.render();
  });
}

/** Foundry's page `/stream` draws the chat log alone, and has no notifications. */
async function drawChatAlone(): Promise<void> {
  document.body.replaceChildren(query(document, "#chat"), floatingLog());
  Object.assign(ui, { chat: new ChatLog(), sidebar: new Sidebar(), players: new Players() });
  await ui.chat.render(true);
}

function onPresence({ userId, active }: { userId: string; active: boolean }): void {
  const user = game.users.get(userId);
  if (!user) return;
  user.active = active;
  void ui.players.render();
  Hooks.callAll("userConnected", user, active);
}

function onView({ userId, sceneId }: { userId: string; sceneId: string }): void {
  const user = game.users.get(userId);
  if (user && !user.isSelf) user.viewedScene = sceneId;
}

async function start(system: SystemClient): Promise<void> {
  const welcome = await connection.open();
  createGame(welcome);
  fillConfig();
  withholdMissingMembers();
  publishGlobals();
  registerSheet("JournalEntry", "core", JournalEntrySheet);
  worldCollections.set("Setting", worldSettings);
  loadWorld({ Setting: welcome.world.Setting });
  Hooks.once("init", system.init.bind(system));
  installDiceSoNice();
  await importModules(welcome.modules);

  publishGame();
  registerCoreSettings();
  Hooks.callAll("init");
  await game.i18n.initialize();
  game.keybindings.initialize();
  await new Promise((resolve) => setTimeout(resolve, 5));
  setUpDocuments(welcome);
  // Foundry promises neither `setup` nor `ready` on the page for broadcasts, which has a hook of its own.
  const isStream = params.get("view") === "stream";
  if (!isStream) Hooks.callAll("setup");
  await (isStream ? drawChatAlone() : drawInterface(system));

  connection.listen({
    written: ({ write, userId }) => applyWrite(write, userId),
    event: deliverEvent,
    query: answerQuery,
    view: onView,
    presence: onPresence,
  });
  game.ready = !isStream;
  Hooks.callAll(isStream ? "streamReady" : "ready");
}

/** Called once, by a system's `client.ts`. */
export function startClient(system: SystemClient): void {
  removeSecureContext();
  Object.assign(globalThis, { practiceTable });
  document.title = `${params.get("user") ?? ""} · Practice Table`;
  document.body.classList.add(params.get("theme") === "light" ? "theme-light" : "theme-dark");
  start(system).then(started.resolve, (error: unknown) => {
    document.body.replaceChildren(Object.assign(document.createElement("p"), { textContent: messageOf(error) }));
    started.reject(error);
  });
}
