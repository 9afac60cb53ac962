/** The module's cards are stored as text, in the words of their day. After a table renames things, they follow. */
import { rawFlag } from "../../foundry/documents";
import { loadPart } from "../../foundry/parts";
import { committed, history, saved } from "../../foundry/storage/store";
import { rulesOf } from "../../rules/model/rule-set";
import { namesKey } from "../rules/table-words";

const namesInForce = (): string => namesKey(rulesOf(saved().table));

async function followNames(root: ParentNode): Promise<void> {
  const names = namesInForce();
  for (const card of root.querySelectorAll<HTMLElement>(".fate-shards-announcement")) {
    if ((card.dataset.names ?? "") === names) continue;
    card.dataset.names = names;
    const entry = history().get(card.closest<HTMLElement>("[data-message-id]")?.dataset.messageId ?? "");
    if (entry) await (await loadPart(import("./announcement-card")))?.reword(card, entry);
  }
}

/** Called during `init`. */
export function watchStoredCards(): void {
  Hooks.on("renderChatMessageHTML", (message, element) => void (rawFlag(message, "entry") && followNames(element)));
  committed.on((entry) => {
    if (!entry || ["setRules", "import", "undo"].includes(entry.type)) void followNames(document);
  });
}
