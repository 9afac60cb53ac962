/**
 * PF2e Workbench can apply a recovery check as soon as it is drawn, and then deletes its card. That would leave nothing
 * to reroll, so the card is kept.
 */
import { parseHtml } from "../../../util/text";
import { at, isSetAt } from "../../../util/unknown";
import { contextOf } from "../data";
import { systemFlag, ownFlag } from "../flags";
import { writeNotes } from "../flavor";
import { isRecoveryCheck } from "../recovery";

type Message = ChatMessage.Implementation;

const APPLIED = ownFlag("recovery.applied");

export const isAppliedByWorkbench = (message: unknown): boolean => isSetAt(message, APPLIED);

/** Workbench knows a recovery check by the text of its note. Without that, it can never apply this one again. */
async function markApplied(message: Message): Promise<void> {
  const flavor = parseHtml(message._source.flavor);
  writeNotes(flavor, []);
  await message.update({
    flavor: flavor.innerHTML,
    [systemFlag("context.notes")]: [],
    [APPLIED]: true,
  });
}

export function keepRecoveryChecks(): void {
  // Workbench and the system's own reroll both delete a card without redrawing the log. A user's deletion redraws it.
  let systemIsRerolling = false;
  Hooks.on("pf2e.reroll", ({ options }) => void (systemIsRerolling = at(options, "type") === "flat-check"));
  Hooks.on("createChatMessage", () => void (systemIsRerolling = false));
  Hooks.on("preDeleteChatMessage", (message, options) => {
    if (at(options, "render") !== false || systemIsRerolling || !isRecoveryCheck(contextOf(message).options))
      return true;
    void markApplied(message);
    return false;
  });
}
