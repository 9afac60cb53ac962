import { loadPart } from "../../foundry/parts";
import type { Api } from "../../api-types";
import { inUse, setting, settingChanged } from "../../foundry/settings";
import { knownProblems, type Problem, problemFound } from "../../foundry/storage/problems";
import { changed } from "../../foundry/changed";
import { whenGm } from "../../foundry/when-gm";
import { addSettingsMenu } from "../controls/settings-menu";
import { notify, t } from "../words/text";

export const POUCH_ID = "fate-shards-pouch";
export const POUCH_ICON = "fa-solid fa-gem";

/** Players never need the window's code, so it is loaded when a GM first opens it. */
async function loadPouch(): Promise<void> {
  await (await loadPart(import("./pouch-window")))?.showPouch();
}

/** Opens the pouch window, for a GM. */
export function openPouch(): void {
  if (game.user.isGM) loadPouch().catch(console.error);
}

/** Starts a session from a macro, with a question first where the window's button would ask one. */
export const askToStartSession: Api["askToStartSession"] = async () =>
  (await loadPart(import("./start-session")))?.askToStartSession() ?? { ok: false, reason: "behind" };

/** Which record cannot be read, and why. */
export const problemText = ({ key, doc, newer, why }: Problem): string =>
  t(newer ? "problem.newer" : "problem.damaged", {
    record: t(`problem.record.${key}`, { name: doc?.name ?? doc?.uuid ?? "" }),
    why,
  });

function tellOfProblem(problem: Problem): void {
  if (game.user.isGM) notify("error", `${problemText(problem)} ${t("problem.where")}`, true);
  changed.fire();
}

function addTokenControl(): void {
  Hooks.on("getSceneControlButtons", (controls) => {
    const tools = controls.tokens?.tools;
    if (!tools) return;
    tools[POUCH_ID] = {
      name: POUCH_ID,
      title: t(setting("shards") ? "pouch.open" : "party.open"),
      icon: POUCH_ICON,
      order: Object.keys(tools).length,
      button: true,
      visible: game.user.isGM && inUse(),
      onChange: openPouch,
    };
  });
  settingChanged.on((key) => {
    if (key === "shards" || key === "heroPoints") void ui.controls.render({ reset: true });
  });
}

/** The GM opens the pouch from the hand, the token controls or the settings, and is sent there by a damaged record. */
export function addPouch(): void {
  addSettingsMenu("pouch", { name: "menu.name", label: "menu.label", hint: "menu.hint" }, POUCH_ICON, loadPouch);
  addTokenControl();
  Hooks.once("ready", () => {
    knownProblems().forEach(tellOfProblem);
    problemFound.on(tellOfProblem);
    whenGm(async () => (await loadPart(import("./losses")))?.watchForLosses());
  });
}
