/** The GM's window: sessions and the party, the grid of their numbers, the ledger, and the game's shards and backups. */
import { api } from "../../api";
import type { Result, Tier } from "../../api-types";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { discard } from "../../foundry/storage/discard";
import { knownProblems, type Problem } from "../../foundry/storage/problems";
import { type Actions, type Click, saving } from "../controls/controls";
import { downloadJson, withFile } from "../controls/files";
import type { FormState } from "../controls/form-state";
import { render } from "../controls/templates";
import { closeWindow, showWindow } from "../controls/window";
import { rewardActions } from "../party/rewards";
import { openRulesEditor } from "../rules-editor";
import { t, tellRefusal } from "../words/text";
import { lastChange } from "../words/undo";
import { POUCH_ICON, POUCH_ID, problemText } from ".";
import { renameDeeds } from "./deeds";
import { checkGrid, drawEditTab, gridChanges } from "./edit-tab";
import { previewImport } from "./import-window";
import { drawLedgerTab, LEDGER_PAGE, ledgerLength } from "./ledger-tab";
import { knownLosses, lossActions } from "./losses";
import { drawManageTab, stockChanges } from "./manage-tab";
import { tickedCharacters, ticksOf } from "./next-deal";
import { drawPartyTab } from "./party-tab";

/** Each tab, and the forms in it that wait for Save. */
const TABS: Record<string, { draw(context: Snapshot, form: FormState): string; forms: string[] }> = {
  party: { draw: drawPartyTab, forms: ["deed"] },
  edit: { draw: drawEditTab, forms: ["grid", "deeds"] },
  ledger: { draw: drawLedgerTab, forms: [] },
  manage: { draw: drawManageTab, forms: ["stock"] },
};

function draw(context: Snapshot, form: FormState): string {
  const shown = form.get("tab") ?? "party";
  const tabs = Object.entries(TABS).map(([id, { forms }]) => ({
    id,
    active: id === shown,
    unsaved: id !== shown && forms.some((name) => form.within(name).size),
  }));
  return render("pouch/pouch-window", {
    tabs,
    shown,
    body: TABS[shown]?.draw(context, form),
    problems: knownProblems().map((problem) => ({ text: problemText(problem), newer: problem.newer })),
    losses: knownLosses(),
    // The ledger has that Undo at its top.
    lastChange: shown === "ledger" ? undefined : lastChange(context),
  });
}

/** The window has done its job, and would only hide the draw. */
async function start({ form }: Click): Promise<void> {
  const seats = tickedCharacters(snapshot(), ticksOf(form)).map(({ home }) => ({ uuid: home.id }));
  if ((await api.startSession({ seats })).ok) await closeWindow(POUCH_ID);
}

function exportFile(): void {
  const json = api.exportData();
  if (json) downloadJson(json, new Date().toISOString().slice(0, 10));
  else tellRefusal("damaged");
}

/** An action on the character that its button names. */
const forCharacter =
  (ask: (actor: { uuid: string }) => Promise<Result>) =>
  ({ data: { id = "" } }: Click): Promise<Result> =>
    ask({ uuid: id });

const forProblem =
  (act: (problem: Problem) => unknown) =>
  ({ data: { id } }: Click): unknown => {
    const problem = knownProblems()[Number(id)];
    return problem && act(problem);
  };

const actions: Actions = {
  ...lossActions,
  ...rewardActions,
  tab: ({ data: { tab = "" }, form }) => form.set("tab", tab),
  undo: ({ data: { id = "" } }) => api.undo(id),

  start,
  end: () => api.endSession(),
  addOther: ({ fields: { other }, form }) => other && form.set(`players.${other}`, "on"),
  dealIn: forCharacter(api.dealIn),
  dealShards: () => api.dealShards(),
  carryOver: ({ data: { id = "", to = "" } }) => api.moveHand(id, { uuid: to }),
  swapMiraculous: ({ data: { tier } }) => api.swapMiraculous(tier as Tier),
  addDeed: ({ fields: { deed = "" } }) => api.addMiraculous(deed),
  renameDeeds: saving(renameDeeds),
  removeDeed: ({ data: { id = "" } }) => api.removeDeed(id),

  saveGrid: saving((edited) => api.adjustAll(gridChanges(edited))),
  unlock: forCharacter(api.unlock),
  confirmDeath: forCharacter(api.confirmDeath),
  returnPoint: forCharacter(api.returnPoint),
  returnHand: ({ data: { id = "" } }) => api.moveHand(id),
  passHand: ({ data: { id = "" }, fields: { heir = "" } }) => api.moveHand(id, { uuid: heir }),
  passAll: ({ data: { id = "" }, fields: { heir = "" } }) => api.restoreCharacter(id, { uuid: heir }),

  showOlder: ({ form }) => form.set("ledgerLength", String(ledgerLength(form) + LEDGER_PAGE)),

  saveStock: saving((edited) => api.setStock(stockChanges(edited))),
  editRules: openRulesEditor,
  exportFile,
  importFile: withFile(previewImport),
  downloadProblem: forProblem(({ raw, key }) => downloadJson(JSON.stringify(raw), key)),
  discardProblem: forProblem(discard),
};

export const showPouch = (): Promise<void> =>
  showWindow({
    id: POUCH_ID,
    title: () => t(setting("shards") ? "pouch.title" : "party.title"),
    icon: POUCH_ICON,
    position: { width: 580, top: 60 },
    draw,
    actions,
    check: checkGrid,
  });
