import type { Snapshot } from "../../foundry/read/snapshot";
import type { FormState } from "../controls/form-state";
import { render } from "../controls/templates";
import { draws } from "../draw/follow-deals";
import { datedLine, type HandChange, hasOwnLine, type LineView } from "../words/ledger-line";
import { type UndoView, undoView } from "../words/undo";

/** How many more lines each click on Show older adds. */
export const LEDGER_PAGE = 30;

/** A deal's line tells nothing of a hand that is still being drawn from it. */
const onceDrawn = (deal: string, hand: HandChange): HandChange =>
  draws.unfinished(hand.holder, deal) ? { ...hand, gems: [], deeds: [], drawing: true } : hand;

export const ledgerLength = (form: FormState): number => Number(form.get("ledgerLength") ?? LEDGER_PAGE);

/** The newest lines of the ledger. Older pages of the journal stay unread. */
export function drawLedgerTab(context: Snapshot, form: FormState): string {
  const lines: (LineView & UndoView)[] = [];
  for (const entry of context.history.newest()) {
    if (!hasOwnLine(entry)) continue;
    if (lines.length === ledgerLength(form)) return render("pouch/ledger-tab", { lines, hasOlder: true });
    const line = datedLine(context, entry);
    lines.push({ ...line, hands: line.hands.map((hand) => onceDrawn(entry.id, hand)), ...undoView(context, entry) });
  }
  return render("pouch/ledger-tab", { lines });
}
