/** An entry that is past undoing (B8) keeps only what its line is made from, so that a long campaign stays small. */
import * as v from "valibot";
import { Entry } from "../model/entry";
import { entryKey, type History, historyOf, isEntryKey, isUndone } from "../model/history";
import { LINE_FIELDS } from "./line";

/** Undo reaches this session and the one before it. */
const SESSIONS_IN_REACH = 2;

/**
 * The ids of the entries that stay whole. While a session runs, its start can be undone, and the session before the
 * last would then be in reach again. So that one is kept too, until the running one ends.
 */
export function recentIds(history: History): Set<string> {
  const ids = new Set<string>();
  let sessionsLeft: number | undefined;
  for (const { id, type } of history.newest()) {
    ids.add(id);
    if ((type !== "startSession" && type !== "endSession") || isUndone(history, id)) continue;
    sessionsLeft ??= type === "startSession" ? SESSIONS_IN_REACH + 1 : SESSIONS_IN_REACH;
    if (type === "startSession" && --sessionsLeft === 0) break;
  }
  return ids;
}

/** What a line is made from, and what tells a later import whose hand is whose. */
const KEPT: readonly string[] = [...LINE_FIELDS, "matched"];

/** Whether an entry of this type would not be valid without a field. */
function isRequired(type: Entry["type"], field: string): boolean {
  const fields: v.ObjectEntries | undefined = Entry.options.find(
    ({ entries }) => entries.type.literal === type,
  )?.entries;
  const schema = fields?.[field];
  return !!schema && !v.is(schema, undefined);
}

/** An entry as it is kept once it is old. It still names those that it undid or told of, since their lines show that. */
export function lineOnly(entry: Entry): Entry {
  const isKept = (field: string): boolean => KEPT.includes(field) || isRequired(entry.type, field);
  const kept = Object.fromEntries(Object.entries(entry).filter(([field]) => isKept(field))) as Entry;
  const touches = entry.touches.filter((key) => isEntryKey(key) && key !== entryKey(entry.id));
  return { ...kept, writes: [], touches, readOnly: true };
}

/** A whole ledger, with its old entries shrunk. */
export function withOldShrunk(ledger: Entry[]): Entry[] {
  const recent = recentIds(historyOf(ledger));
  return ledger.map((entry) => (recent.has(entry.id) ? entry : lineOnly(entry)));
}
