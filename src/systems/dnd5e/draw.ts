/** What the module does to a card after the system has drawn it. */
import { SUCCESS } from "../../rules/model/degrees";
import { numberAt } from "../../util/unknown";
import type { Services } from "../adapter";
import { messageById } from "../common/documents";
import { systemSetting } from "../common/settings";
import { describeMessage } from "./message-data";

/** Finishes a shifted attack's card: its list of targets goes by each AC, and its critical is shown to everyone. */
export function drawShift(message: ChatMessage.Implementation, card: HTMLElement): void {
  const degree = numberAt(message.rolls[0], "options.fateShards.degree");
  if (!degree || describeMessage(message._source).rollType !== "attack") return;
  const miss = degree < SUCCESS;
  for (const row of card.querySelectorAll<HTMLElement>(".targets-tray .target")) {
    row.classList.remove("hit", "miss");
    row.classList.add(miss ? "miss" : "hit");
    row.dataset.miss = String(miss);
    row.querySelector("i")?.setAttribute("class", `fas fa-${miss ? "times" : "check"}`);
  }
  for (const pill of card.querySelectorAll("target-pill:is([data-hit], [data-miss])")) {
    pill.toggleAttribute("data-hit", !miss);
    pill.toggleAttribute("data-miss", miss);
  }
  if (game.user.isGM || systemSetting("attackRollVisibility") !== "none") return;
  // Whether a shift made a critical says whether the attack had hit. Version 6 marks the whole roll, and 5 its total.
  for (const marked of card.querySelectorAll(".dice-roll, .dice-total")) marked.classList.remove("critical", "fumble");
  card.querySelector(".dice-roll .icons, .dice-total .icons")?.replaceChildren();
}

/** Version 6 hides a save that was rolled from a spell's card, and draws it as a row of that card. */
export function drawFoldedRolls(card: HTMLElement, redraw: Services["redraw"]): void {
  for (const row of card.querySelectorAll<HTMLElement>(".card-summary[data-message-id]")) {
    const folded = messageById(row.dataset.messageId);
    if (folded) redraw(folded, row);
  }
}

/** What version 6 adds to the data of a spell's card. */
interface UsageData {
  /** Forgets who has saved, and redraws the damage trays that go by that. */
  onDescendentRefresh?(message: ChatMessage.Implementation): Promise<unknown>;
}

async function refreshCard(card: ChatMessage.Implementation, roll: ChatMessage.Implementation): Promise<void> {
  await (card.system as UsageData).onDescendentRefresh?.(roll);
  // The League's types lack this method of the log.
  await (ui.chat as unknown as { updateMessage(message: typeof card): Promise<void> }).updateMessage(card);
}

/** The system brings a spell's card up to date when a save's own data changes, but not when only its roll does. */
export function refreshOrigin(message: ChatMessage.Implementation, changes: object): void {
  if (!("rolls" in changes) || "system" in changes) return;
  const { typed, origin, rollType } = describeMessage(message._source);
  const card = typed && rollType !== "attack" && messageById(origin);
  if (card) refreshCard(card, message).catch(console.error);
}
