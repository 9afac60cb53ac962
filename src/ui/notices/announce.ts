import { refused } from "../../api";
import { lateAnswer, entryFinished } from "../../foundry/transport/channel";
import { snapshot } from "../../foundry/read/snapshot";
import type { Entry } from "../../rules/model/entry";
import { isTold, lineOf } from "../../rules/ledger/line";
import { onceLanded } from "../stage/dice";
import { addLiveRegion, speak } from "../stage/speak";
import { lineView } from "../words/ledger-line";
import { explainWhy, notify, t, tellRefusal } from "../words/text";
import { turnOfFate } from "../words/turn-of-fate";
import { wordsOfTurn } from "../words/turn-words";

function readOut(entry: Entry): void {
  const context = snapshot();
  if (!isTold(context, entry)) return;
  const line = lineOf(context, entry);
  const { title, details, text } = lineView(context, entry);
  const turn = entry.type === "use" && turnOfFate(context, entry);
  const die = line.dice && t("line.die", line.dice);
  speak([title, die, turn && turn.of !== "total" && wordsOfTurn(turn), ...details, text].filter(Boolean).join(" "));
}

/** Says why a request was refused, and reads out what happens at the table to screen readers. */
export function announce(): void {
  addLiveRegion();
  refused.on(tellRefusal);
  lateAnswer.on(({ outcome }) => {
    notify("info", outcome === "ok" ? t("late.done") : t("late.refused", { why: explainWhy(outcome) }));
  });
  entryFinished.on((entry) => onceLanded(entry.message, () => readOut(entry)));
}
