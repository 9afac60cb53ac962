import { api, refused } from "../../api";
import type { Tier } from "../../api-types";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { knownProblems, type Problem } from "../../foundry/storage/problems";
import { discard } from "../../foundry/storage/discard";
import { fieldsIn, isEdited } from "../controls/fields";
import { downloadJson, takePickedFile } from "../controls/files";
import {
  action,
  FormWindow,
  onChange,
  onSubmit,
  type Parts,
  type RenderOptions,
  showWindow,
  type WindowOptions,
} from "../controls/form-window";
import { templatePath } from "../controls/templates";
import { t } from "../words/text";
import { lastChange, type LastChange } from "../words/undo";
import { openRulesEditor } from "../rules-editor";
import { POUCH_ICON, POUCH_ID, problemText } from ".";
import { previewImport } from "./import-window";
import { LEDGER_PAGE, ledgerView, type LedgerView } from "./ledger-tab";
import { knownLosses, type Loss, mend } from "./losses";
import { manageView, type ManageView, stockChanges } from "./manage-tab";
import { checkGrid, gridChanges, partyView, type PartyView } from "./party-tab";
import {
  candidates,
  warningsBeforeStart,
  renameDeeds,
  sessionView,
  type SessionView,
  tickedCharacters,
} from "./session-tab";

const GROUP = "pouch";
const TAB_IDS = ["session", "party", "ledger", "manage"];

interface PouchView {
  tabs: Record<string, foundry.applications.api.ApplicationV2.Tab>;
  problems: { text: string; newer: boolean; confirming: boolean }[];
  losses: Loss[];
  lastChange?: LastChange;
  /** Only the tab that is showing has its view. */
  session?: SessionView;
  party?: PartyView;
  ledger?: LedgerView;
  manage?: ManageView;
}

const problemAt = (index: string): Problem | undefined => knownProblems()[Number(index)];

function exportFile(): void {
  const json = api.exportData();
  if (json) downloadJson(json, new Date().toISOString().slice(0, 10));
  else refused.fire("damaged");
}

/** Hands the text of the file that was picked in a form to whatever reads it. */
async function withFile(form: HTMLFormElement, read: (text: string) => Promise<void>): Promise<void> {
  const text = await takePickedFile(form);
  if (text !== undefined) await read(text);
}

function downloadProblem(index: string): void {
  const problem = problemAt(index);
  if (problem) downloadJson(JSON.stringify(problem.raw), problem.key);
}

/** The GM's window: sessions, everyone's hands and points, the ledger, and the game's shards and backups. */
class PouchWindow extends FormWindow<PouchView> {
  static override DEFAULT_OPTIONS: WindowOptions = {
    id: POUCH_ID,
    window: { icon: POUCH_ICON, resizable: true },
    position: { width: 620, top: 60 },
    actions: {
      start: action((app: PouchWindow) => app.#start()),
      end: action(() => api.endSession()),
      dealIn: action((_, { id }) => api.dealIn({ uuid: id })),
      dealShards: action(() => api.dealShards()),
      removeDeed: action((_, { id }) => api.removeDeed(id)),
      carryOver: action((_, { id, to = "" }) => api.moveHand(id, { uuid: to })),
      swapMiraculous: action((_, { tier }) => api.swapMiraculous(tier as Tier)),
      listOthers: action((app: PouchWindow) => (app.#adding = true)),
      showManage: action((app: PouchWindow) => app.changeTab("manage", GROUP)),
      unlock: action((_, { id }) => api.unlock({ uuid: id })),
      confirmDeath: action((_, { id }) => api.confirmDeath({ uuid: id })),
      returnPoint: action((_, { id }) => api.returnPoint({ uuid: id })),
      returnHand: action((_, { id }) => api.moveHand(id)),
      passHand: action((app: PouchWindow, { id }) => api.moveHand(id, app.#heirOf(id))),
      passAll: action((app: PouchWindow, { id }) => api.restoreCharacter(id, app.#heirOf(id))),
      restoreCharacter: action((_, data) => mend.restoreCharacter(data)),
      restoreLines: action(mend.restoreLines),
      forgetLines: action((app: PouchWindow) => app.isSecondClick("forgetLines") && mend.forgetLines()),
      editRules: action(openRulesEditor),
      undo: action((_, { id }) => api.undo(id)),
      showOlder: action((app: PouchWindow) => (app.#ledgerLines += LEDGER_PAGE)),
      exportFile: action(exportFile),
      downloadProblem: action((_, { id }) => downloadProblem(id)),
      discardProblem: action((app: PouchWindow, { id }) => app.#discardProblem(id)),
    },
  };

  static override TABS = { [GROUP]: { tabs: TAB_IDS.map((id) => ({ id })), initial: "session" } };

  static override PARTS: Parts = {
    header: {
      template: templatePath("pouch/pouch-window"),
      forms: { '[name="losses"]': onChange((_, form) => withFile(form, mend.linesFromFile)) },
    },
    footer: { template: templatePath("pouch/footer") },
    session: {
      template: templatePath("pouch/session-tab"),
      scrollable: [""],
      forms: {
        '[name="players"]': onChange((app: PouchWindow, form) => app.#tick(form)),
        '[name="deeds"]': onSubmit((_, form) => renameDeeds(form)),
        'form[name="deed"]': onSubmit((_, form) => api.addMiraculous(fieldsIn(form)[0]?.value ?? "")),
      },
    },
    party: {
      template: templatePath("pouch/party-tab"),
      scrollable: [""],
      forms: { '[name="grid"]': onSubmit((_, form) => api.adjustAll(gridChanges(form))) },
    },
    ledger: { template: templatePath("pouch/ledger-tab"), scrollable: [""] },
    manage: {
      template: templatePath("pouch/manage-tab"),
      scrollable: [""],
      forms: {
        '[name="stock"]': onSubmit((_, form) => api.setStock(stockChanges(form))),
        '[name="import"]': onChange((_, form) => withFile(form, previewImport)),
      },
    },
  };

  readonly #ticks = new Map<string, boolean>();
  /** The GM has asked for the list of characters who are not in the party. */
  #adding = false;
  #ledgerLines = LEDGER_PAGE;

  override get title(): string {
    return t(setting("shards") ? "pouch.title" : "party.title");
  }

  get #tab(): string {
    return this.tabGroups[GROUP] ?? "session";
  }

  override changeTab(...args: Parameters<FormWindow<PouchView>["changeTab"]>): void {
    super.changeTab(...args);
    void this.render();
  }

  /** A hidden tab is not kept up to date. It is drawn when it is shown. */
  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    options.parts = ["header", "footer", this.#tab];
    if (this.rendered && this.window.title?.textContent !== this.title) options.window = { title: this.title };
  }

  protected override _prepareContext(): Promise<PouchView> {
    const problems = knownProblems().map((problem, index) => ({
      text: problemText(problem),
      newer: problem.newer,
      confirming: this.confirming === `discard ${index}`,
    }));
    const context = snapshot();
    return Promise.resolve({
      tabs: this._prepareTabs(GROUP),
      problems,
      losses: knownLosses(this.confirming),
      // The ledger has that Undo at its top.
      lastChange: this.#tab === "ledger" ? undefined : lastChange(context),
      ...this.#tabView(context),
    });
  }

  #tabView(context: Snapshot): Partial<PouchView> {
    switch (this.#tab) {
      case "party":
        return { party: partyView(context, candidates(context, this.#ticks)) };
      case "ledger":
        return { ledger: ledgerView(context, this.#ledgerLines) };
      case "manage":
        return { manage: manageView(context) };
      default:
        return {
          session: sessionView(context, this.#ticks, { adding: this.#adding, asked: this.confirming === "start" }),
        };
    }
  }

  /** The GM may have changed tabs again while one was being drawn, so the class that shows it is given only now. */
  protected override _replaceHTML(
    parts: Record<string, HTMLElement>,
    content: HTMLElement,
    options: RenderOptions,
  ): void {
    parts[this.#tab]?.classList.add("active");
    super._replaceHTML(parts, content, options);
  }

  protected override checkForm(form: HTMLFormElement): void {
    if (form.matches('[name="grid"]')) checkGrid(snapshot(), form);
  }

  #tick(form: HTMLFormElement): void {
    for (const field of fieldsIn(form).filter(isEdited)) {
      if (field.name === "other") this.#ticks.set(field.value, true);
      else this.#ticks.set(field.name, field.matches(":checked"));
    }
    // The ticks are drawn from what was just recorded.
    form.reset();
  }

  async #start(): Promise<void> {
    const context = snapshot();
    if (warningsBeforeStart(context, this.#ticks).length && !this.isSecondClick("start")) return;
    const seats = tickedCharacters(context, this.#ticks).map(({ home }) => ({ uuid: home.id }));
    if (!(await api.startSession({ seats })).ok) return;
    this.#ticks.clear();
    this.#adding = false;
  }

  /** Whom the GM has picked to have what an absent character left behind. */
  #heirOf(id: string): { uuid: string } {
    return { uuid: fieldsIn(this.element).find(({ name }) => name === `heir.${id}`)?.value ?? "" };
  }

  async #discardProblem(index: string): Promise<void> {
    const problem = problemAt(index);
    if (problem && this.isSecondClick(`discard ${index}`)) await discard(problem);
  }
}

export const showPouch = (): Promise<void> => showWindow(POUCH_ID, () => new PouchWindow());
