/** A document keeps the keys of the writes that were applied to it, so any tab can tell how far an entry has come. */
import type { Write } from "../../rules/model/writes";
import { stringsAt } from "../../util/unknown";
import { type Doc, docAt, flagPath } from "../documents";
import { store } from "../storage/store";
import { successorOf } from "../turns/rejoin";

export function documentOf({ type, doc }: Write): Doc | undefined {
  if (type === "roll" || type === "card") return game.messages.get(doc);
  return docAt(doc) ?? (type === "lock" ? successorOf(doc) : undefined);
}

export const appliedKeysPath = ({ type }: Write): string => flagPath(`done.${type}`);
export const appliedKeys = (write: Write): string[] => stringsAt(documentOf(write), appliedKeysPath(write));

/** The writes that are sent together as soon as their entry is committed, and so arrive together. */
const SENT_TOGETHER: Write["type"][] = ["roll", "hero", "hits", "lock"];

/** Whether some of those, of the latest entry, are still on their way. */
export function isArriving(): boolean {
  const { id, writes = [] } = store.unfinished ?? {};
  const hasArrived = (write: Write): boolean => appliedKeys(write).some((key) => key.split(".")[0] === id);
  return writes.some((write) => SENT_TOGETHER.includes(write.type) && documentOf(write) && !hasArrived(write));
}
