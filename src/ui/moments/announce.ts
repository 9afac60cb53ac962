import { refused } from "../../api";
import { lateAnswer, settled } from "../../foundry/queue/channel";
import { snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import { lineView } from "../render/ledger-line";
import { explainWhy, notify, t } from "../render/text";
import { turnOfFate } from "./turn-of-fate";
import { wordsOfTurn } from "./words";

const region = Object.assign(document.createElement("div"), { className: "fate-shards-live", role: "status" });

/** Has a screen reader say something, once it has finished what it is saying. */
export function speak(text: string): void {
  region.textContent = text;
}

/** Says why a request was refused, and reads out what happens at the table to screen readers. */
export function announce(): void {
  document.body.append(region);
  refused.on((why) => notify("warn", explainWhy(why)));
  lateAnswer.on(({ outcome }) => {
    notify("info", outcome === "ok" ? t("late.done") : t("late.refused", { why: explainWhy(outcome) }));
  });
  settled.on((entry) => {
    const context = snapshot();
    const { title, details, text } = lineView(context, entry);
    const { dice } = lineOf(context, entry);
    const turn = entry.type === "use" && turnOfFate(context, entry);
    speak(
      [title, dice && t("line.die", dice), turn && turn.of !== "total" && wordsOfTurn(turn), ...details, text]
        .filter(Boolean)
        .join(" "),
    );
  });
}
