/**
 * Craft and Repair end their card with the costs and buttons of the outcome. Only the action's own callback knows the
 * item, and it lives in the roller's tab. So that tab keeps it, and calls it again when the check's outcome changes.
 */
import { MODULE_ID } from "../../util/module-id";
import { stringAt } from "../../util/unknown";
import { contextOf } from "./data";
import { systemFlagAt, systemFlag, ownFlag } from "./flags";
import type { CheckCallback, CheckContext } from "./system";

type Message = ChatMessage.Implementation;

/** Names a check that is not posted yet. The system's flags are the part of a draft that is sure to be kept. */
const KEY = `${MODULE_ID}-crafting`;

/** The check whose new outcome a card gives the costs of. */
const FOLLOWS = ownFlag("follows");

/** The checks that were rolled in this tab: the outcome whose costs their own card has, and the latest one seen. */
const rolledHere = new Map<unknown, { callback: CheckCallback; first?: string; latest?: string }>();

export const isCrafting = (options: Iterable<string> = []): boolean =>
  [...options].some((option) => option === "action:craft" || option === "action:repair");

/** Takes the costs and buttons of the old outcome off a card. */
export function removeCraftingResult(flavor: HTMLElement): void {
  const buttons = '[data-crafting-quantity], [data-action="repair-item"]';
  for (const part of flavor.querySelectorAll(buttons)) (part.closest(".chat-card") ?? part).remove();
}

/** A check's callback. That of Craft or Repair is also kept for later. */
export function rememberingCrafting(context: CheckContext, callback?: CheckCallback): CheckCallback | undefined {
  if (!callback || context.createMessage !== false || !isCrafting(context.options)) return callback;
  return (roll, outcome, draft, ...rest) => {
    const key = foundry.utils.randomID();
    draft.updateSource({ [systemFlag(KEY)]: key });
    rolledHere.set(key, { callback, first: outcome ?? undefined, latest: outcome ?? undefined });
    return callback(roll, outcome, draft, ...rest);
  };
}

/** A card without a roll, for the callback to add the costs to and post. */
function draftAfter(check: Message): Message {
  const { speaker, whisper, blind } = check.toObject();
  const draft = new ChatMessage.implementation({ author: game.user.id, speaker, whisper, blind, flavor: "" });
  draft.updateSource({ [FOLLOWS]: check.id });
  return draft;
}

async function postNewCosts(check: Message): Promise<void> {
  const crafting = rolledHere.get(systemFlagAt(check, KEY));
  if (!crafting) return;
  const { outcome } = contextOf(check);
  const [roll] = check.rolls;
  if (!outcome || !roll || outcome === crafting.latest) return;
  crafting.latest = outcome;
  for (const old of game.messages.filter((card) => stringAt(card, FOLLOWS) === check.id)) await old.delete();
  // A failure costs nothing, and the first outcome has its costs back on the check's own card.
  const needsCard = outcome !== "failure" && outcome !== crafting.first;
  if (needsCard && outcome === crafting.latest) await crafting.callback(roll, outcome, draftAfter(check));
}

export function watchCrafting(): void {
  Hooks.on("updateChatMessage", (message) => void postNewCosts(message));
  Hooks.on("deleteChatMessage", (message) => void rolledHere.delete(systemFlagAt(message, KEY)));
}
