import { escapeHTML } from "../../shared/objects";
import type { ChatMessage } from "../documents/chat-message";
import { enrichHTML } from "../helpers/enrich";
import { element, fragment, iconButton } from "../helpers/html";
import { timeSince } from "../helpers/utils";
import { Hooks } from "../hooks";
import { game, params } from "../state";

/** Cards are parchment in either theme, as in Foundry, unless `?cards=dark`. */
export const CARD_THEME = `themed theme-${params.get("cards") === "dark" ? "dark" : "light"}`;

/** Rolls are drawn from `rolls` only where `content` holds no element. */
async function contentOf(message: ChatMessage): Promise<string> {
  const isPrivate = !message.isContentVisible;
  if (message.isRoll && (isPrivate || !fragment(message.content).childElementCount)) {
    return (await Promise.all(message.rolls.map((roll) => roll.render({ isPrivate })))).join("");
  }
  return enrichHTML(message.content);
}

export async function renderMessage(message: ChatMessage, { canDelete = game.user.isGM, floating = false }) {
  const hidden = message.isRoll && !message.isContentVisible;
  const author = message.author?.name ?? "";
  const alias = hidden ? author : message.alias;
  const flavor = hidden ? `${escapeHTML(author)} privately rolled some dice` : await enrichHTML(message.flavor);
  const whisperTo = hidden ? "" : message.whisper.flatMap((id) => game.users.get(id)?.name ?? []).join(", ");
  const cssClass = [message.whisper.length ? "whisper" : "", message.blind ? "blind" : ""].join(" ").trim();
  const html = element(`<li class="chat-message message flexcol ${cssClass}" data-message-id="${message.id}">
    <header class="message-header flexrow"><h4 class="message-sender">${escapeHTML(alias)}</h4>
      <span class="message-metadata"><time class="message-timestamp">${timeSince(message.timestamp)}</time>
        ${canDelete ? iconButton("deleteMessage", "trash", "Delete") : ""}</span>
      ${whisperTo ? `<span class="whisper-to">To: ${escapeHTML(whisperTo)}</span>` : ""}
      ${flavor ? `<span class="flavor-text">${flavor}</span>` : ""}
    </header><div class="message-content">${await contentOf(message)}</div></li>`);
  html.style.borderColor = message.author?.color.css ?? "";
  const context = { message: message.toObject(), user: game.user, author: message.author, alias, cssClass, whisperTo };
  Hooks.callAll("renderChatMessageHTML", message, html, floating ? undefined : context);
  return html;
}
