import { latestRolls } from "../../foundry/read/recent";
import { snapshot } from "../../foundry/read/snapshot";
import { addKey } from "../controls/keys";
import { isWithheld, showTray } from "./message";
import { firstChoice } from "./tray-choices";
import { rollsOf } from "./tray-rolls";

/** Moves the focus to the first card under the latest roll that has any for this user, unfolding them if need be. */
function goToCards(): boolean {
  const context = snapshot();
  const message = [...latestRolls()].find(
    (one) => !isWithheld(one) && firstChoice(context, rollsOf(context, one, false)),
  );
  const element = ui.chat.element.querySelector<HTMLElement>(`.chat-log [data-message-id="${message?.id ?? ""}"]`);
  if (!message || !element) return false;
  ui.sidebar.expand();
  ui.sidebar.changeTab("chat", "primary");
  const firstCard = (): HTMLElement | null => element.querySelector("button[data-effect]");
  if (!firstCard()) showTray(element);
  firstCard()?.focus();
  return true;
}

export const addCardsKey = (): void => addKey("cards", "tray.key", "KeyK", goToCards);
