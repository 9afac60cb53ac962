import { type Finding, runChecks } from "../../foundry/self-check/run";
import { MODULE_ID } from "../../util/module-id";
import { action, FormWindow, showWindow, type WindowOptions } from "../controls/form-window";
import { templatePath } from "../controls/templates";
import { t } from "../words/text";
import { CHECKS } from "./checks";

const ID = "fate-shards-self-check";

interface SelfCheckView {
  running: boolean;
  summary?: string;
  report?: string;
}

const versionOf = ({ id, version }: { id: string; version: string | null }): string => `${id} ${version ?? ""}`;

/** The versions of everything that runs in this world, and then a line for each check. */
function reportOf(findings: Finding[]): string {
  const modules = game.modules.filter(({ active }) => active).map(versionOf);
  const lines = findings.map(({ id, result, detail }) =>
    [t(`selfCheck.${result}`), t(`selfCheck.check.${id}`), detail].filter(Boolean).join(" "),
  );
  const platform = t("selfCheck.versions", { foundry: game.version, system: versionOf(game.system) });
  return [platform, modules.join(", "), navigator.userAgent, "", ...lines].join("\n");
}

function summaryOf(findings: Finding[]): string {
  const count = (wanted: Finding["result"]): number => findings.filter(({ result }) => result === wanted).length;
  return t("selfCheck.summary", { passed: count("pass"), failed: count("fail"), skipped: count("skip") });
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
  /** Stops the run that is under way. */
  #running?: AbortController;

  async #run(): Promise<void> {
    if (this.#running) return;
    const running = new AbortController();
    this.#running = running;
    this.#findings = undefined;
    await this.render();
    this.#findings = await runChecks(CHECKS, running.signal).finally(() => (this.#running = undefined));
  }

  protected override _prepareContext(): Promise<SelfCheckView> {
    const findings = this.#findings;
    const outcome = findings && { summary: summaryOf(findings), report: reportOf(findings) };
    return Promise.resolve({ running: !!this.#running, ...outcome });
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#running?.abort();
  }
}

export const showSelfCheck = (): Promise<void> => showWindow(ID, () => new SelfCheckWindow());
