import { withMissingCopies } from "../../rules/hero/backup";
import { difference } from "../../util/patch";
import { type Doc, flagPath, rawFlag, updateDocument } from "../documents";
import { storedEvents } from "../read/creatures";
import { storedList } from "../read/health";
import { clockOf } from "../read/encounters";
import { storedEdits } from "../read/messages";
import { snapshot } from "../read/snapshot";
import { isOlder, migrate, type RecordKind } from "../storage/migrations";
import { setting } from "../settings";
import { store } from "../storage/store";
import type { Archivist } from "../storage/archivist";

/** Rewrites the flags of one kind that are in an older format. A damaged one is left as it is. */
async function writeBackFlags<D extends object>(kind: RecordKind, docs: D[], read: (doc: D) => unknown): Promise<void> {
  const writes = docs.map(async (doc) => {
    const raw = rawFlag(doc as Doc, kind);
    if (!isOlder(kind, raw) || read(doc) === "damaged") return;
    await updateDocument(doc, difference(raw, migrate(kind, raw), flagPath(kind)));
  });
  await Promise.all(writes);
}

/**
 * Saves older records in today's format, so that they need not be migrated each time they are read. Each changes in
 * one write, together with its format number, so a tab that is cut off leaves the rest for the next. The records of
 * unlinked tokens are left until they next change.
 */
export async function writeBackOlderRecords(archivist: Archivist): Promise<void> {
  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  if (isOlder("table", setting("table"))) await store.writeAgain(withMissingCopies(snapshot()));
  await Promise.all([
    archivist.tidy(store.saved.book),
    writeBackFlags("hero", game.actors.contents, storedEvents),
    writeBackFlags("hits", game.actors.contents, storedList),
    writeBackFlags("clock", combatants, clockOf),
    writeBackFlags("edits", game.messages.contents, storedEdits),
  ]);
}
