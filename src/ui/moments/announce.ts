import { refused } from "../../api";
import { lateAnswer, settled } from "../../foundry/queue/channel";
import { snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import { lineView } from "../render/ledger-line";
import { explainWhy, notify, t } from "../render/text";

/** Says why a request was refused, and reads out what happens at the table to screen readers. */
export function announce(): void {
  const region = Object.assign(document.createElement("div"), { className: "fate-shards-live", role: "status" });
  document.body.append(region);
  refused.on((why) => notify("warn", explainWhy(why)));
  lateAnswer.on(({ outcome }) => {
    notify("info", outcome === "ok" ? t("late.done") : t("late.refused", { why: explainWhy(outcome) }));
  });
  settled.on((entry) => {
    const context = snapshot();
    const { title, details } = lineView(context, entry);
    const { dice } = lineOf(context, entry);
    region.textContent = [title, dice && t("line.die", dice), ...details].filter(Boolean).join(" ");
  });
}
