/* global CONFIG, foundry, game, Hooks */
// A module that only records what it is told, for the practice table's own tests.

const seen = (globalThis.seen = []);
const note = (what, ...details) => void seen.push([what, ...details]);
const stage = (name) => note("stage", name, game.user?.name ?? null, Boolean(game.actors));

class FixtureWindow extends foundry.applications.api.HandlebarsApplicationMixin(
  foundry.applications.api.ApplicationV2,
) {
  static DEFAULT_OPTIONS = {
    id: "fixture-window",
    tag: "form",
    window: { title: "FIXTURE.Window" },
    form: { handler: (_event, _form, data) => note("submit", data.object), submitOnChange: true },
    actions: {
      press() {
        note("press", this.id);
      },
    },
  };
  static PARTS = { main: { template: "modules/fixture/window.hbs" } };

  async _prepareContext() {
    return { name: game.user.name };
  }
}

function menuEntry() {
  const run = (li) => note("menu", li.dataset.messageId);
  return game.release.generation === 13
    ? { name: "FIXTURE.Count", condition: () => true, callback: run }
    : { label: "FIXTURE.Count", visible: () => true, onClick: (_event, li) => run(li) };
}

stage("import");
for (const name of ["init", "i18nInit", "setup", "ready"]) Hooks.once(name, () => stage(name));

Hooks.once("init", () => {
  const count = { name: "FIXTURE.Count", scope: "world", config: true, type: Number, default: 0 };
  game.settings.register("fixture", "count", { ...count, onChange: (value) => note("onChange", value) });
  game.settings.register("fixture", "mine", { scope: "user", type: Number, default: 0 });
  game.settings.registerMenu("fixture", "menu", { name: "FIXTURE.Window", label: "Open", type: FixtureWindow });
  game.settings.set("fixture", "count", 1).catch((error) => note("early", error.message));
  game.keybindings.register("fixture", "key", { name: "Key", editable: [{ key: "KeyK" }], onDown: () => note("key") });
  game.socket.on("module.fixture", (payload, senderId) => note("socket", payload, senderId));
  CONFIG.queries["fixture.who"] = (_data, options) => options.user?.name ?? null;
});

Hooks.on("getChatMessageContextOptions", (_log, entries) => entries.push(menuEntry()));
Hooks.on("renderChatMessageHTML", (_message, html, context) => {
  note("card", { attached: html.isConnected, context: Boolean(context), ready: game.ready });
});
Hooks.on("renderActorSheetV2", (_sheet, html) => note("sheet", html.tagName));
Hooks.on("renderActorSheet", (_sheet, html) => note("sheet", Boolean(html.jquery), html[0].tagName));
Hooks.on("userConnected", (user, active) => note("userConnected", user.name, active));
for (const hook of ["preUpdateActor", "updateActor", "createSetting", "updateSetting"]) {
  Hooks.on(hook, (...args) => note(hook, args.at(-1)));
}
for (const hook of ["combatStart", "combatTurn", "combatRound", "combatTurnChange", "updateCombat", "deleteCombat"]) {
  Hooks.on(hook, () => note("combat", hook));
}
