import type { Snapshot } from "../../foundry/read/snapshot";
import { draws } from "../draw/follow-deals";
import { datedLine, type HandChange, hasOwnLine } from "../words/ledger-line";
import { type UndoView, undoView } from "../words/undo";

/** How many more lines each click on Show older adds. */
export const LEDGER_PAGE = 30;

export interface LedgerView {
  lines: (ReturnType<typeof datedLine> & UndoView)[];
  hasOlder: boolean;
}

/** A deal's line tells nothing of a hand that is still being drawn from it. */
const onceDrawn = (deal: string, hand: HandChange): HandChange =>
  draws.unfinished(hand.holder)?.deal === deal ? { ...hand, gems: [], deeds: [], drawing: true } : hand;

/** The newest lines of the ledger. Older pages of the journal stay unread. */
export function ledgerView(context: Snapshot, count: number): LedgerView {
  const lines: LedgerView["lines"] = [];
  for (const entry of context.history.newest()) {
    if (!hasOwnLine(entry)) continue;
    if (lines.length === count) return { lines, hasOlder: true };
    const line = datedLine(context, entry);
    lines.push({ ...line, hands: line.hands.map((hand) => onceDrawn(entry.id, hand)), ...undoView(context, entry) });
  }
  return { lines, hasOlder: false };
}
