import { type Finding, runChecks } from "../../foundry/self-check/run";
import { refresh } from "../controls/slots";
import { render } from "../controls/templates";
import { showWindow } from "../controls/window";
import { t } from "../words/text";
import { CHECKS } from "./checks";

const ID = "fate-shards-self-check";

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
export function showSelfCheck(): Promise<void> {
  const open = new AbortController();
  let findings: Finding[] | undefined;
  return showWindow({
    id: ID,
    title: () => t("selfCheck.title"),
    position: { width: 560, top: 60 },
    draw: (_context, form) =>
      render("self-check/self-check-window", {
        running: form.busy.has("run"),
        ...(findings && { summary: summaryOf(findings), report: reportOf(findings) }),
      }),
    actions: {
      async run() {
        findings = undefined;
        refresh();
        findings = await runChecks(CHECKS, open.signal);
      },
    },
    closed: () => open.abort(),
  });
}
