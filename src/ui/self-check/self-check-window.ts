import { answerSelfCheck, type Finding, selfCheck } from "../../foundry/self-check";
import { MODULE_ID } from "../../util/module-id";
import { actions } from "../render/actions";
import { render } from "../render/templates";
import { t } from "../render/text";
import { LiveWindow } from "../render/window";

let findings: Finding[] | undefined;

class SelfCheckWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "fate-shards-self-check",
    classes: [],
    window: { title: `${MODULE_ID}.selfCheck.title` },
    position: { width: 560, top: 60 },
  };

  draw(): string {
    const count = (result: boolean): number | undefined => findings?.filter(({ passed }) => passed === result).length;
    return render("self-check/self-check-window", {
      findings: findings?.map((finding) => ({ ...finding, label: t(`selfCheck.check.${finding.id}`) })),
      passed: count(true),
      failed: count(false),
      packages: [game.system, ...game.modules.filter(({ active }) => active)],
      foundry: game.version,
      browser: navigator.userAgent,
    });
  }
}

/** The GM runs the self-check from the settings. */
export function addSelfCheck(): void {
  const key = `${MODULE_ID}.selfCheck`;
  const menu = { name: `${key}.title`, label: `${key}.title`, hint: `${key}.hint`, icon: "fa-solid fa-stethoscope" };
  game.settings.registerMenu(MODULE_ID, "selfCheck", { ...menu, restricted: true, type: SelfCheckWindow });
  actions.selfCheck = async () => (findings = await selfCheck());
  Hooks.once("ready", answerSelfCheck);
}
