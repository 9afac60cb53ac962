import { onHook } from "../../util/hooks";
import { MODULE_ID } from "../../util/module-id";
import { at, numberAt, stringAt } from "../../util/unknown";

/** The types of document that the module reads. */
const TYPES = [
  ...["Actor", "ActiveEffect", "Item", "Scene", "Token", "Combat", "Combatant", "ChatMessage"],
  ...["JournalEntry", "JournalEntryPage", "Setting", "User"],
];

/** Whether a tab that missed this change could go wrong about it. */
function matters(type: string, doc: unknown, changes: unknown): boolean {
  // Only the tabs that have opened a pack hear of changes inside it.
  if (at(doc, "pack")) return false;
  if (type === "Token") return at(changes, "x") === undefined && at(changes, "y") === undefined;
  if (type !== "Setting") return true;
  // A tab that missed a takeover is told of it when it comes back.
  const key = stringAt(doc, "key") ?? "";
  return key.startsWith(`${MODULE_ID}.`) && key !== `${MODULE_ID}.server` && !at(doc, "user");
}

/** Calls back with a name for each change to a document that the module reads. The name is the same on every tab. */
export function onChangeHeard(listener: (change: string) => void): void {
  for (const type of TYPES) {
    const hear = (doc: unknown, options: unknown, changes?: unknown): void => {
      const time = numberAt(options, "modifiedTime");
      // Some modules call these hooks themselves, on one tab. Only a write has a time.
      if (time !== undefined && matters(type, doc, changes)) listener(`${stringAt(doc, "uuid") ?? ""} ${time}`);
    };
    onHook(`create${type}`, (doc: unknown, options: unknown) => hear(doc, options));
    onHook(`update${type}`, (doc: unknown, changes: unknown, options: unknown) => hear(doc, options, changes));
    onHook(`delete${type}`, (doc: unknown, options: unknown) => hear(doc, options));
  }
}
