/** The module's cards are stored as text, in the words of their day. After a table renames things, or a deed, they follow. */
import { rawFlag } from "../../foundry/documents";
import { loadPart } from "../../foundry/parts";
import { committed, history, saved } from "../../foundry/storage/store";
import type { Entry } from "../../rules/model/entry";
import { deedOf } from "../../rules/pouch/stock";
import { rulesOf } from "../../rules/model/rule-set";
import { namesKey } from "../rules/table-words";

/** The name of the deed that an entry added, if that has changed since. */
function newNameOf(entry?: Entry): string {
  if (entry?.type !== "addMiraculous") return "";
  const name = deedOf(history(), entry);
  return name === entry.text ? "" : JSON.stringify(name);
}

async function followNames(root: ParentNode): Promise<void> {
  const words = namesKey(rulesOf(saved().table));
  for (const card of root.querySelectorAll<HTMLElement>(".fate-shards-announcement")) {
    const entry = history().get(card.closest<HTMLElement>("[data-message-id]")?.dataset.messageId ?? "");
    const names = words + newNameOf(entry);
    if ((card.dataset.names ?? "") === names) continue;
    card.dataset.names = names;
    if (entry) await (await loadPart(import("./announcement-card")))?.reword(card, entry);
  }
}

/** Called during `init`. */
export function watchStoredCards(): void {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    if (rawFlag(message, "entry")) void followNames(element);
  });
  committed.on((entry) => {
    if (!entry || ["setRules", "renameDeed", "import", "undo"].includes(entry.type)) void followNames(document);
  });
}
