import { type Finding, selfCheck } from "../../foundry/self-check";
import { MODULE_ID } from "../../util/module-id";
import { action, FormWindow, showWindow, type WindowOptions } from "../render/form-window";
import { templatePath } from "../render/templates";
import { t } from "../render/text";

const ID = "fate-shards-self-check";

interface SelfCheckView {
  running: boolean;
  findings?: (Finding & { label: string })[];
  passed: number;
  failed: number;
  packages: { id: string; version: string | null }[];
  foundry: string;
  browser: string;
}

/** Runs the self-check, and shows a report that can be pasted into a bug. */
class SelfCheckWindow extends FormWindow<SelfCheckView> {
  static override DEFAULT_OPTIONS: WindowOptions = {
    id: ID,
    window: { title: `${MODULE_ID}.selfCheck.title` },
    position: { width: 560, top: 60 },
    actions: { run: action((app: SelfCheckWindow) => app.#run()) },
  };

  static override PARTS = { report: { template: templatePath("self-check/self-check-window") } };

  #findings?: Finding[];
  #running = false;

  async #run(): Promise<void> {
    this.#running = true;
    await this.render();
    this.#findings = await selfCheck().finally(() => (this.#running = false));
  }

  protected override _prepareContext(): Promise<SelfCheckView> {
    const count = (result: boolean): number => this.#findings?.filter(({ passed }) => passed === result).length ?? 0;
    return Promise.resolve({
      running: this.#running,
      findings: this.#findings?.map((finding) => ({ ...finding, label: t(`selfCheck.check.${finding.id}`) })),
      passed: count(true),
      failed: count(false),
      packages: [game.system, ...game.modules.filter(({ active }) => active)],
      foundry: game.version,
      browser: navigator.userAgent,
    });
  }
}

export const showSelfCheck = (): Promise<void> => showWindow(ID, () => new SelfCheckWindow());
