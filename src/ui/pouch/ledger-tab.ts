import type { Snapshot } from "../../foundry/read/snapshot";
import { datedLine, hasOwnLine } from "../words/ledger-line";
import { type UndoView, undoView } from "../words/undo";

/** How many more lines each click on Show older adds. */
export const LEDGER_PAGE = 30;

export interface LedgerView {
  lines: (ReturnType<typeof datedLine> & UndoView)[];
  hasOlder: boolean;
}

/** The newest lines of the ledger. Older pages of the journal stay unread. */
export function ledgerView(context: Snapshot, count: number): LedgerView {
  const lines: LedgerView["lines"] = [];
  for (const entry of context.history.newest()) {
    if (!hasOwnLine(entry)) continue;
    if (lines.length === count) return { lines, hasOlder: true };
    lines.push({ ...datedLine(context, entry), ...undoView(context, entry) });
  }
  return { lines, hasOlder: false };
}
