/** Undo chooses which entries go, and in what order. What each touches and how it is taken back is its command's to say. */
import * as commands from "./commands";
import { command } from "./commands/shared/command";
import type { Reversal } from "./commands/shared/reversal";
import { takeBackEntry } from "./commands/shared/take-back";
import { dependentsInLists } from "./damage/replay";
import type { Context, Decided, Refusal, Verdict } from "./model/context";
import { effectOf, type Entry, type EntryOf, whoOf } from "./model/entry";
import { id } from "./model/fields";
import { entryKey, isEntryKey, isUndone, sessionsSince, standingAfter } from "./model/history";
import { EVERYTHING, renamedKey } from "./model/keys";
import { isSound } from "./pouch/pouch";
import { deedsIn, shardKeys, wouldHaveSufficed } from "./pouch/shard-changes";

/** An import is decided from a file, in `import/`. Its undo takes all that came after it along. */
const IMPORT: Reversal<EntryOf<"import">> = {
  reach: "session",
  blocks: "not-undoable",
  isComplete: ({ replaced }) => !!replaced,
  touches: () => ({ changes: [EVERYTHING], needs: [EVERYTHING] }),
  // A table that plays by the rules as written has no `rules` to overwrite the file's.
  takeBack: ({ table }, { replaced }) => void Object.assign(table, { rules: undefined }, replaced?.table),
};

const REVERSALS = new Map<string, unknown>(Object.values(commands).map(({ type, undo }) => [type, undo]));

/** How an entry is taken back, if it can be. Each reversal is found by the type of entry that it is written for. */
const reversalOf = ({ type }: Entry): Reversal | undefined =>
  (type === "import" ? IMPORT : REVERSALS.get(type)) as Reversal | undefined;

/** How many starts of a session put an entry out of reach. */
const SESSIONS = { never: 0, session: 1, "next-session": 2 };

const isComplete = (entry: Entry): boolean => !entry.readOnly && (reversalOf(entry)?.isComplete?.(entry) ?? true);

/** Whether an entry is of a kind and an age to be undone, and has not been. */
export function isUndoable({ history }: Context, entry: Entry): boolean {
  const limit = SESSIONS[reversalOf(entry)?.reach ?? "never"];
  return isComplete(entry) && !isUndone(history, entry.id) && sessionsSince(history, entry, limit) < limit;
}

/** An entry does not change the earlier ones that it names: two uses that need one grant do not need each other. */
const changesOf = (entry: Entry): string[] => [
  entryKey(entry.id),
  ...entry.touches.filter((key) => !isEntryKey(key)),
  ...shardKeys(entry),
  ...(reversalOf(entry)?.touches?.(entry).changes ?? []),
];

function dependsOn(entry: Entry, changed: Set<string>): boolean {
  const reversal = reversalOf(entry);
  if (!reversal) return false;
  const needs = [...entry.touches, ...deedsIn(entry).map(renamedKey), ...(reversal.touches?.(entry).needs ?? [])];
  return changed.has(EVERYTHING) || needs.some((key) => key === EVERYTHING || changed.has(key));
}

/** An entry and those of the later ones that depend on it, or on each other, oldest first. */
function withDependents(target: Entry, later: Entry[], known: Entry[]): Entry[] {
  const chain = [target];
  const changed = new Set(changesOf(target));
  for (const entry of later) {
    if (!known.includes(entry) && !dependsOn(entry, changed)) continue;
    chain.push(entry);
    for (const key of changesOf(entry)) changed.add(key);
  }
  return chain;
}

/** The same, with those that cannot stand once hit points have been played again without it. */
function withAllDependents(context: Context, target: Entry, later: Entry[], known: Entry[] = []): Entry[] | Refusal {
  const chain = withDependents(target, later, known);
  const others = later.filter((entry) => !chain.includes(entry));
  const more = dependentsInLists(context, chain, others);
  if (typeof more === "string") return more;
  return more.length ? withAllDependents(context, target, later, [...known, ...more]) : chain;
}

/** Why these later entries cannot go along with the target, if they cannot. */
function checkDependents(target: Entry, dependents: Entry[]): Verdict {
  const use = dependents.find((entry) => entry.type === "use");
  const blocked = dependents.map((entry) => reversalOf(entry)?.blocks).find(Boolean);
  if (!dependents.every(isComplete)) return "not-undoable";
  return (use && reversalOf(target)?.ifUsed?.(use)) ?? blocked;
}

/** An entry and the later ones that depend on it, in the order to undo them: latest first. */
export function undoChain(context: Context, id: string): Entry[] | Refusal {
  const target = context.history.get(id);
  if (!target) return "invalid:entry";
  if (!isUndoable(context, target)) return "not-undoable";
  const later = standingAfter(context.history, id);
  const chain = withAllDependents(context, target, later);
  if (typeof chain === "string") return chain;
  const refusal = checkDependents(target, chain.slice(1));
  if (refusal) return refusal;
  // The moves of an undo only cancel those of what it undid, which is not among the later entries either.
  const made = [target, ...later].filter(({ type }) => type !== "undo");
  const kept = made.filter((entry) => !chain.includes(entry));
  return wouldHaveSufficed(context.table, made, kept) ? chain.reverse() : "shard-drawn";
}

/** Undoes an entry, and first the later ones that depend on it: price, lock and effect all go back. */
export const undo = command({
  type: "undo",
  fields: { id },
  decide(draft, { id }): Decided {
    const chain = undoChain(draft, id);
    if (typeof chain === "string") return chain;
    const moves = chain.flatMap((undone) => takeBackEntry(draft, undone, reversalOf(undone)));
    const target = chain.at(-1);
    if (!target || !isSound(draft.table)) return "shard-drawn";
    const { type: of, message, audience } = target;
    const told = { effect: effectOf(target), who: whoOf(target), message, audience };
    // Where the whole table is put back, the moves on the way there say nothing.
    const isWhole = changesOf(target).includes(EVERYTHING);
    return { type: "undo", of, ...told, moves: moves.length && !isWhole ? moves : undefined };
  },
});
