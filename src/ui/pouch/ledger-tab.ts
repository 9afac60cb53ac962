import type { Snapshot } from "../../foundry/read/snapshot";
import { datedLine, hasOwnLine } from "../words/ledger-line";
import { undoLabel } from "../words/undo";

/** How many more lines each click on Show older adds. */
export const LEDGER_PAGE = 30;

export interface LedgerView {
  /** `undo` is the label of the line's button, where it can be undone. */
  lines: (ReturnType<typeof datedLine> & { undo?: string })[];
  hasOlder: boolean;
}

/** The newest lines of the ledger. Older pages of the journal stay unread. */
export function ledgerView(context: Snapshot, count: number): LedgerView {
  const lines: LedgerView["lines"] = [];
  for (const entry of context.history.newest()) {
    if (!hasOwnLine(entry)) continue;
    if (lines.length === count) return { lines, hasOlder: true };
    lines.push({ ...datedLine(context, entry), undo: undoLabel(context, entry) });
  }
  return { lines, hasOlder: false };
}
