import type { Snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import type { Entry } from "../../rules/model/entry";
import { entryKey, standing } from "../../rules/model/history";
import { lineView } from "./ledger-line";

/** The ruling that settled a use: that a Stride got out of range, or how a retried save went. */
export const rulingOn = ({ history }: Snapshot, { id }: Entry): Entry | undefined =>
  standing(history, entryKey(id)).findLast(({ type }) => type === "outOfRange" || type === "judge");

/** That ruling in words, if this user may know it. */
export function wordsOfRuling(context: Snapshot, use: Entry): string | undefined {
  const ruling = rulingOn(context, use);
  return ruling && !lineOf(context, ruling).private ? lineView(context, ruling).title : undefined;
}
