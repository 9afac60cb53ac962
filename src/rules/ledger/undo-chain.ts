import type { Context, Refusal } from "../model/context";
import type { Who } from "../model/records";
import { DEALS, type Entry } from "../model/entry";
import { entryKey, isEntryKey, isUndone, since } from "../model/history";

type Type = Entry["type"];

/** These belong to the play of one evening, and can be undone until the next session starts. */
const OF_ONE_SESSION: Type[] = [
  "import",
  ...DEALS,
  "use",
  "endSession",
  "unlock",
  "outOfRange",
  "settleDamage",
  "returnPoint",
  "swapMiraculous",
];
/** The GM's changes to what outlasts a session can be undone at any time. */
const OF_ANY_SESSION: Type[] = [
  ...(["adjust", "setStock", "addMiraculous", "renameDeed", "removeDeed", "moveHand"] as const),
  ...(["injury", "rest", "confirmDeath", "setRules", "restore"] as const),
];
/** These are undone along with an earlier entry that they depend on. */
const DEPENDENT: Type[] = [
  ...(["use", "dealIn", "dealShards", "swapMiraculous", "landed", "settleDamage", "judge", "outOfRange"] as const),
  ...(["endTurn", "unlock", "injury", "returnPoint", "setRules"] as const),
];

/** Undoing an import undoes all that followed it, but for these, which leave nothing behind once the table is back. */
const LEFT_BY_IMPORT: Type[] = ["undo", "narrate", "arm", "disarm", "strip", "milestone"];

/** An entry from an import, or from before stock changes were recorded, lacks what its undo would need. */
function isComplete(entry: Entry): boolean {
  if (entry.readOnly) return false;
  if (entry.type === "import") return !!entry.replaced;
  if (entry.type === "setStock" || entry.type === "addMiraculous") return !!entry.restock;
  return entry.type !== "moveHand" || !!entry.seats;
}

/** Whether an entry is of a kind and an age to be undone, and has not been. */
export function isUndoable({ table, history }: Context, entry: Entry): boolean {
  const inTime = OF_ONE_SESSION.includes(entry.type)
    ? entry.session === table.session.id
    : OF_ANY_SESSION.includes(entry.type);
  return inTime && isComplete(entry) && !isUndone(history, entry.id);
}

/** Who has a hand after these entries: its holder or an heir, or nobody once it went back to the pouch. */
export const heirOf = (later: Entry[], holder?: Who): Who | undefined =>
  later.reduce(
    (who, { type, moves }) =>
      (type === "moveHand" || type === "restore") && moves[0]?.who.id === who?.id ? moves[1]?.who : who,
    holder,
  );

/** The entries after this one that have not been undone, oldest first. */
export const standingAfter = ({ history }: Context, id: string): Entry[] =>
  since(history, id)
    .slice(1)
    .filter((entry) => !isUndone(history, entry.id));

/** Whether anyone has used what a deal gave. The start of a session also gives back spent points, so any use counts. */
function isDealUsed(deal: Entry, later: Entry[]): boolean {
  const uses = later.filter((entry) => entry.type === "use");
  if (deal.type === "startSession") return uses.length > 0;
  const hands = deal.moves?.map(({ who }) => heirOf(later, who)?.id) ?? [];
  return uses.some(({ pay, holder }) => pay && hands.includes(holder));
}

/**
 * The keys by which later entries depend on this one: its own, and those of its roll, hit and lock. The keys of earlier
 * entries are left out, since two uses that each depend on one grant do not depend on each other.
 */
const keysPassedOn = (entry: Entry): string[] => [
  entryKey(entry.id),
  ...entry.touches.filter((key) => !isEntryKey(key)),
];

/** An entry and the later ones that depend on it, in the order to undo them: latest first. */
export function undoChain(context: Context, id: string): Entry[] | Refusal {
  const target = context.history.get(id);
  if (!target) return "invalid:entry";
  if (!isUndoable(context, target)) return "not-undoable";
  const later = standingAfter(context, id);
  const isDeal = DEALS.includes(target.type);
  const needsOpenSession = isDeal || target.type === "swapMiraculous";
  if (later.some(({ type }) => type === "import" || (needsOpenSession && type === "endSession"))) return "not-undoable";
  if (isDeal && isDealUsed(target, later)) return "deal-used";

  if (target.type === "import")
    return [target, ...later.filter(({ type }) => !LEFT_BY_IMPORT.includes(type))].reverse();

  const chain: Entry[] = [target];
  const keys = new Set(keysPassedOn(target));
  for (const entry of later) {
    if (!DEPENDENT.includes(entry.type) || !entry.touches.some((key) => keys.has(key))) continue;
    chain.unshift(entry);
    for (const key of keysPassedOn(entry)) keys.add(key);
  }
  return chain.some(({ readOnly }) => readOnly) ? "not-undoable" : chain;
}
