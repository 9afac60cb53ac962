import type { Write } from "../shared/protocol";
import { hasPermission, isGM, OWNERSHIP_LEVELS, ownershipLevel } from "../shared/rights";
import type { Source } from "../shared/schema";
import type { Store } from "../shared/store";

/** Whether the server lets this user make one entry of a write. */
export function permits(store: Store, user: Source, write: Write, entry: Source): boolean {
  const { action, documentName: name, parentUuid } = write;
  const subject = action === "create" ? entry : store.get(name, entry._id, parentUuid);
  if (!subject) return false;
  if (name === "Setting") {
    return subject.user ? subject.user === user._id || isGM(user) : hasPermission(user, "SETTINGS_MODIFY");
  }
  if (isGM(user)) return true;

  const owns = (source?: Source) => ownershipLevel(source, user._id) === OWNERSHIP_LEVELS.OWNER;
  const changed = Object.keys(entry).map((key) => key.replace(/^(==|-=)/, ""));
  const updatesOnly = (...keys: string[]) =>
    action === "update" && changed.every((key) => ["_id", "_stats", ...keys].includes(key));

  switch (name) {
    case "User":
      return subject._id === user._id && updatesOnly("flags", "character", "color", "avatar");
    case "ChatMessage":
      return subject.author === user._id && (entry.author ?? user._id) === user._id;
    case "Combat":
      return updatesOnly("round", "turn");
    case "Combatant":
      return (
        owns(store.get("Actor", subject.actorId)) &&
        (action !== "update" || updatesOnly("initiative", "flags", "defeated", "system"))
      );
    case "Token":
      return action === "update" && owns(store.get("Actor", subject.actorId));
    case "Actor":
      if (action === "create") return hasPermission(user, "ACTOR_CREATE");
      return action === "update" && owns(subject) && !changed.includes("ownership");
    default:
      // An item's effects go by the actor that holds the item.
      if (parentUuid) return owns(store.find(parentUuid.replace(/\.Item\.\w+$/, "")));
      if (action !== "create") return owns(subject);
      return name === "Macro" || (name === "JournalEntry" && hasPermission(user, "JOURNAL_CREATE"));
  }
}
