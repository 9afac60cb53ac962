import { snapshot } from "../../foundry/read/snapshot";
import { EFFECTS } from "../../rules/effects";
import { EFFECT_IDS } from "../../rules/fields";
import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { sendUse } from "../render/use-effect";
import type { EffectButton } from "../render/effect-button";
import { messageOf, mountMessage } from "./chat";
import { formOf } from "../render/slots";
import { buttonsOn } from "./tray";

function usable(element: HTMLElement, folded: boolean, effect?: string): EffectButton[] {
  const message = messageOf(element);
  const cards = message?.isContentVisible ? buttonsOn(snapshot(), message, folded) : [];
  return cards.filter((card) => !card.why && card.effect === (effect ?? card.effect));
}

/** Shows a message's whole tray, even on a closed roll or with trays turned off. */
function showTray(element: HTMLElement): void {
  const message = messageOf(element);
  if (!message) return;
  formOf(message.id ?? "").set("tray", "asked");
  mountMessage(message, element);
}

/** A menu cannot show a price or ask twice, so any use but the plainest goes through its card. */
function choose(element: HTMLElement, effect: (typeof EFFECT_IDS)[number]): void {
  const [card, another] = usable(element, false, effect);
  const plain = String(card?.request.pay) === String(EFFECTS[effect].tier);
  if (card && !another && plain && !card.confirm) return void sendUse(card.request);
  if (card?.confirm && !another) formOf(element.dataset.messageId ?? "").awaitSecondClick(card.key);
  showTray(element);
}

/** A context menu entry in this generation's shape. */
function menuEntry(key: string, visible: (li: HTMLElement) => boolean, act: (li: HTMLElement) => void): object {
  const [label, icon] = [`${MODULE_ID}.${key}`, '<i class="fa-solid fa-gem"></i>'];
  return game.release.generation > 13
    ? { label, icon, visible, onClick: (_event: Event, li: HTMLElement) => act(li) }
    : { name: label, icon, condition: visible, callback: act };
}

/** Puts a tray's choices in its message's context menu too. */
export function addChatMenu(): void {
  onHook("getChatMessageContextOptions", (_app: unknown, entries: object[]) => {
    for (const effect of EFFECT_IDS.filter((id) => ["roll", "damage"].includes(EFFECTS[id].on))) {
      entries.push(
        menuEntry(
          `effect.${effect}.name`,
          (li) => usable(li, false, effect).length > 0,
          (li) => choose(li, effect),
        ),
      );
    }
    entries.push(menuEntry("tray.menu", (li) => [false, true].some((folded) => usable(li, folded).length), showTray));
  });
}
