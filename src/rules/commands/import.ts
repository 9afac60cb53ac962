import type { EntryOf } from "../model/entry";
import { EVERYTHING } from "../model/keys";
import type { Reversal } from "./shared/command";

/** An import is decided from a file, in `import/`. Its undo takes all that came after it along. */
export const importReversal: Reversal<EntryOf<"import">> = {
  reach: "session",
  blocks: "not-undoable",
  isComplete: ({ replaced }) => !!replaced,
  touches: () => ({ changes: [EVERYTHING], needs: [EVERYTHING] }),
  // A table that plays by the rules as written has no `rules` to overwrite the file's.
  takeBack: ({ table }, { replaced }) => void Object.assign(table, { rules: undefined }, replaced?.table),
};
