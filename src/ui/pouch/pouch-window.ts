import { api, refused } from "../../api";
import type { Tier } from "../../api-types";
import { snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { knownProblems, type Problem } from "../../foundry/storage/problems";
import { discard } from "../../foundry/storage/transfer";
import { fieldsIn, isEdited } from "../render/fields";
import { downloadJson, takePickedFile } from "../render/files";
import {
  action,
  FormWindow,
  onChange,
  onSubmit,
  type Parts,
  type RenderOptions,
  showWindow,
  type WindowOptions,
} from "../render/form-window";
import { templatePath } from "../render/templates";
import { notify, t } from "../render/text";
import { POUCH_ICON, POUCH_ID, problemText } from ".";
import { LEDGER_PAGE, ledgerView, type LedgerView } from "./ledger-tab";
import { manageView, type ManageView, stockChanges } from "./manage-tab";
import { checkGrid, gridChanges, partyView, type PartyView } from "./party-tab";
import { candidates, questionBeforeStart, sessionView, type SessionView, tickedCharacters } from "./session-tab";

const GROUP = "pouch";
const TAB_IDS = ["session", "party", "ledger", "manage"];

interface PouchView {
  tabs: Record<string, foundry.applications.api.ApplicationV2.Tab>;
  problems: { text: string; newer: boolean; confirming: boolean }[];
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

async function importFile(form: HTMLFormElement): Promise<void> {
  const text = await takePickedFile(form);
  if (text !== undefined && (await api.importData(text)).ok) notify("info", t("data.imported"));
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
      carryOver: action((_, { id, to = "" }) => api.moveHand(id, { uuid: to })),
      swap: action((_, { id }) => api.swapMiraculous(id as Tier)),
      listOthers: action((app: PouchWindow) => (app.#adding = true)),
      showManage: action((app: PouchWindow) => app.changeTab("manage", GROUP)),
      unlock: action((_, { id }) => api.unlock({ uuid: id })),
      confirmDeath: action((_, { id }) => api.confirmDeath({ uuid: id })),
      passHand: action((app: PouchWindow, { id }) => app.#passHand(id)),
      undo: action((_, { id }) => api.undo(id)),
      showOlder: action((app: PouchWindow) => (app.#ledgerLines += LEDGER_PAGE)),
      exportFile: action(exportFile),
      downloadProblem: action((_, { id }) => downloadProblem(id)),
      discardProblem: action((app: PouchWindow, { id }) => app.#discardProblem(id)),
    },
  };

  static override TABS = { [GROUP]: { tabs: TAB_IDS.map((id) => ({ id })), initial: "session" } };

  static override PARTS: Parts = {
    header: { template: templatePath("pouch/pouch-window") },
    session: {
      template: templatePath("pouch/session-tab"),
      scrollable: [""],
      forms: {
        '[name="players"]': onChange((app: PouchWindow, form) => app.#tick(form)),
        '[name="deed"]': onSubmit((form) => api.addMiraculous(fieldsIn(form)[0]?.value ?? "")),
      },
    },
    party: {
      template: templatePath("pouch/party-tab"),
      scrollable: [""],
      forms: { '[name="grid"]': onSubmit((form) => api.adjustAll(gridChanges(form))) },
    },
    ledger: { template: templatePath("pouch/ledger-tab"), scrollable: [""] },
    manage: {
      template: templatePath("pouch/manage-tab"),
      scrollable: [""],
      forms: {
        '[name="stock"]': onSubmit((form) => api.setStock(stockChanges(form))),
        '[name="import"]': onChange((_, form) => importFile(form)),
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
    options.parts = ["header", this.#tab];
    if (this.rendered && this.window.title?.textContent !== this.title) options.window = { title: this.title };
  }

  protected override _prepareContext(): Promise<PouchView> {
    const problems = knownProblems().map((problem, index) => ({
      text: problemText(problem),
      newer: problem.newer,
      confirming: this.confirming === `discard ${index}`,
    }));
    return Promise.resolve({ tabs: this._prepareTabs(GROUP), problems, ...this.#tabView() });
  }

  #tabView(): Partial<PouchView> {
    const context = snapshot();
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

  /** The GM may have changed tabs again while one was being drawn. */
  protected override _onRender(): Promise<void> {
    for (const id of TAB_IDS) this.parts[id]?.classList.toggle("active", id === this.#tab);
    return Promise.resolve();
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
    if (questionBeforeStart(context, this.#ticks) && !this.isSecondClick("start")) return;
    const seats = tickedCharacters(context, this.#ticks).map(({ home }) => ({ uuid: home.id }));
    if (!(await api.startSession({ seats })).ok) return;
    this.#ticks.clear();
    this.#adding = false;
  }

  async #passHand(from: string): Promise<void> {
    const heir = fieldsIn(this.element).find(({ name }) => name === `heir.${from}`)?.value;
    await api.moveHand(from, heir ? { uuid: heir } : undefined);
  }

  async #discardProblem(index: string): Promise<void> {
    const problem = problemAt(index);
    if (problem && this.isSecondClick(`discard ${index}`)) await discard(problem);
  }
}

export const showPouch = (): Promise<void> => showWindow(POUCH_ID, () => new PouchWindow());
