import type { Snapshot } from "../../foundry/read/snapshot";
import type { Entry } from "../../rules/ledger/entry";
import { isUndoable, undoChain } from "../../rules/ledger/undo-chain";
import { datedLine } from "../render/ledger-line";
import { plural, t } from "../render/text";

/** How many more lines each click on Show older adds. */
export const LEDGER_PAGE = 30;

export interface LedgerView {
  /** `undo` is the label of the line's button, where it can be undone. */
  lines: (ReturnType<typeof datedLine> & { undo?: string })[];
  hasOlder: boolean;
}

/** What an entry's Undo button says, or nothing if it cannot be undone now. */
function undoLabel(context: Snapshot, entry: Entry): string | undefined {
  const chain = isUndoable(context, entry) && undoChain(context, entry.id);
  if (!Array.isArray(chain)) return undefined;
  const laterUses = chain.filter(({ type, id }) => type === "use" && id !== entry.id).length;
  return laterUses ? plural("ledger.undoMore", laterUses) : t("undo");
}

/** The newest lines of the ledger. Older pages of the journal stay unread. */
export function ledgerView(context: Snapshot, count: number): LedgerView {
  const lines: LedgerView["lines"] = [];
  for (const entry of context.history.newest()) {
    // A story shows on the line of the use that it tells of.
    if (entry.type === "narrate") continue;
    if (lines.length === count) return { lines, hasOlder: true };
    lines.push({ ...datedLine(context, entry), undo: undoLabel(context, entry) });
  }
  return { lines, hasOlder: false };
}
