import {
  canvas,
  ChatMessage,
  type Data,
  fromUuidSync,
  game,
  getProperty,
  Roll,
  type TokenDocument,
  track,
} from "../../client/index";
import type { ItemAction, ItemPF } from "./action";
import type { ActorPF } from "./actor";
import type { SAVES } from "./markup";

const actorOf = (uuid = "") => (fromUuidSync(uuid) as TokenDocument | null)?.actor as ActorPF | undefined;

/** Buttons act on the selected tokens, not on the card's targets. */
const selected = () => canvas.tokens.controlled.map((token) => token.document.actor as ActorPF);

export class ChatMessagePF extends ChatMessage {
  declare system: { item?: { id: string }; rolls?: { attacks?: Data[] } };

  /** On the document, but not in its source, an action's d20s are live rolls. */
  override prepareDerivedData(): void {
    for (const entry of this.system.rolls?.attacks ?? []) {
      for (const key of ["attack", "critConfirm"]) {
        if (entry[key] && !(entry[key] instanceof Roll)) entry[key] = Roll.fromData(entry[key] as Data);
      }
    }
  }

  get actionSource(): ItemAction | undefined {
    return (this.speakerActor?.items.get(this.system.item?.id) as ItemPF | undefined)?.defaultAction;
  }

  override async renderHTML(options?: Parameters<ChatMessage["renderHTML"]>[0]): Promise<HTMLElement> {
    const html = await super.renderHTML(options);
    hideSensitive(this, html);
    for (const cell of html.querySelectorAll<HTMLElement>(".target [data-save]")) {
      const { uuid = "" } = cell.closest<HTMLElement>(".target")?.dataset ?? {};
      const total = getProperty(this.flags, `pf1.targetDefense.${uuid}.save.${cell.dataset.save ?? ""}`);
      if (typeof total === "number") cell.querySelector(".value")?.replaceChildren(String(total));
      cell.addEventListener("click", () => void track(rollTargetSave(this, uuid, cell)));
    }
    for (const button of html.querySelectorAll<HTMLElement>(".chat-card [data-action]")) {
      button.addEventListener("click", () => void track(onButton(this, button)));
    }
    return html;
  }
}

/** Leaves an inline roll nothing but its total. */
function obscure({ dataset, classList }: HTMLElement): void {
  /* eslint-disable @typescript-eslint/no-deprecated -- Foundry's own encoding of an inline roll. */
  const { total } = Roll.fromData(JSON.parse(unescape(dataset.roll ?? "")) as Data);
  dataset.roll = escape(JSON.stringify(new Roll(String(total)).evaluateSync()));
  /* eslint-enable @typescript-eslint/no-deprecated */
  delete dataset.tooltipText;
  classList.add("obfuscated");
}

function hideSensitive(message: ChatMessage, html: HTMLElement): void {
  const all = (selector: string) => html.querySelectorAll<HTMLElement>(selector);
  for (const element of all("[data-gm-sensitive-uuid]")) {
    if (!actorOf(element.dataset.gmSensitiveUuid)?.testUserPermission(game.user, "OBSERVER")) element.remove();
  }
  const hidesDCs = !game.user.isGM && game.settings.get("pf1", "obscureSaveDCs");
  if (hidesDCs) for (const element of all(".sensitive")) element.remove();
  if (game.user.isGM || message.isAuthor || message.speakerActor?.testUserPermission(game.user, "OBSERVER")) return;
  for (const element of all(".gm-sensitive")) element.remove();
  if (game.settings.get("pf1", "obscureInlineRolls")) {
    for (const anchor of all(".inline-roll[data-roll]")) obscure(anchor);
    // A check is left with its total too.
    for (const part of all(".dice-result .dice-tooltip, .roll-total > :not(.total, i)")) part.remove();
  }
  if (!hidesDCs) return;
  for (const element of all("[data-gm-sensitive-inner]")) element.textContent = element.dataset.gmSensitiveInner ?? "";
}

function rollSave(actor: ActorPF | undefined, card: ChatMessage, { dataset }: HTMLElement) {
  const options = { skipDialog: true, reference: card.uuid, dc: getProperty(card.system, "save.dc") };
  return actor?.rollSavingThrow(dataset.save as keyof typeof SAVES, options) as Promise<ChatMessage | undefined>;
}

async function rollTargetSave(card: ChatMessage, uuid: string, cell: HTMLElement): Promise<void> {
  const total = (await rollSave(actorOf(uuid), card, cell))?.rolls[0]?.total;
  if (card.isOwner) await card.setFlag("pf1", `targetDefense.${uuid}.save.${cell.dataset.save ?? ""}`, total);
}

async function onButton(message: ChatMessage, button: HTMLElement): Promise<void> {
  const { action, value, type, tags } = button.dataset;
  const attackIndex = Number(button.closest<HTMLElement>(".chat-attack")?.dataset.index);
  const options = { message, attackIndex, isCritical: type === "critical", asNonlethal: tags === "nonlethal" };
  for (const actor of selected()) {
    if (action === "save") await rollSave(actor, message, button);
    if (action === "applyDamage") await actor.applyDamage(Number(value), options);
  }
}
