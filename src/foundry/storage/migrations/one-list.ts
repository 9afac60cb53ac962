import { isObject } from "../../../util/patch";
import { inTablesAndEntries, type Migration, type Raw } from "./migration";

const objectsIn = (list: unknown): Raw[] => (Array.isArray(list) ? list.filter(isObject) : []);

const movesHitPoints = ({ type }: Raw): boolean => type === "hit" || type === "hp";

/** Only the amount is known of what these did, and no amount is ever inverted. */
function cannotBeUndone({ type, effect, mode, writes }: Raw): boolean {
  const has = (kind: string): boolean => objectsIn(writes).some((write) => write.type === kind);
  const changedDeathSave = has("roll") && !has("hit") && (has("hp") || has("life"));
  return (type === "use" && ((effect === "recoverHp" && has("hp")) || changedDeathSave)) || mode === "corrected";
}

/** A write is known by its place in its entry, so an empty one stands in for each that goes. */
function entry(old: Raw): Raw {
  if (!Array.isArray(old.writes)) return old;
  const writes = objectsIn(old.writes).map((write) =>
    movesHitPoints(write) ? { type: "patch", doc: write.doc, to: {}, from: {}, hit: "" } : write,
  );
  const undo = old.undo && objectsIn(old.undo).filter((write) => !movesHitPoints(write));
  return { ...old, writes, undo, ...(cannotBeUndone(old) && { readOnly: true }) };
}

/** A fall that Cheat Death ended is now on its creature's list. */
const table = (old: Raw): Raw =>
  Array.isArray(old.settled) ? { ...old, settled: objectsIn(old.settled).filter(({ dead }) => dead) } : old;

/** Hits become one list of all that happens to hit points. That takes the system's step, so it is finished as it is read. */
export const oneList: Migration = {
  ...inTablesAndEntries({ table, entry }),
  hits: ({ list }) => ({ list: JSON.stringify({ earlier: list }) }),
};
