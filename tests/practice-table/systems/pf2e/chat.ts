import { canvas, ChatMessage, type Data, fromUuidSync, game, Hooks, isV14, track, ui } from "../../client/index";
import { rollSpellDamage, SPELL_DC } from "./actions";
import type { ActorPF2e } from "./actor";
import type { AppliedDamage } from "./damage";
import type { ItemPF2e } from "./item";
import { partyFrom, type PartyFlag, rerollFromMessage } from "./reroll";
import { playersCanSeeName } from "./result";
import { CheckRoll, DamageRoll } from "./rolls";
import { flagOf } from "./settings";

type Action = (message: ChatMessagePF2e, button: HTMLElement, card: HTMLElement) => Promise<unknown>;

const ACTIONS: Record<string, Action | undefined> = {
  /** The button decides between normal and critical damage, whatever the outcome was. */
  async "strike-damage"(message, button) {
    const { identifier } = message.rolls[0]?.options ?? {};
    const strike = message.actor?.system.actions.find((action) => action.identifier === identifier);
    return strike?.damage({ target: message.target }, button.dataset.outcome === "critical-success");
  },

  async "spell-save"({ actor, item }) {
    for (const token of canvas.tokens.controlled) {
      const roller = token.document.actor as ActorPF2e;
      await roller.saves.reflex.roll({ dc: SPELL_DC, origin: actor ?? undefined, item: item ?? undefined });
    }
  },

  "spell-damage": async ({ actor, item }) => actor && item && rollSpellDamage(actor, item),

  /** Applies to the selected tokens, through clones, and passes on nothing that names the message. */
  async applyDamage(message, button) {
    const roll = message.rolls[Number(button.closest<HTMLElement>("[data-roll-index]")?.dataset.rollIndex ?? 0)];
    const multiplier = Number(button.dataset.multiplier);
    const selected = canvas.tokens.controlled.map(({ document }) => document);
    const own = (game.user.character?.getActiveTokens(true, true) ?? []) as typeof selected;
    const tokens = selected.length ? selected : own;
    if (!tokens.length) ui.notifications.error("Select a token first.");
    if (!(roll instanceof DamageRoll)) return;
    for (const token of tokens) {
      const damage = multiplier < 0 ? -Number(roll.total) : roll.alter(multiplier, 0);
      await (token.actor as ActorPF2e).getContextualClone().applyDamage({ damage, token, item: message.item });
    }
  },

  /** Saves the card as it is on screen, with whatever a module has put inside its content. */
  async revertDamage(message, button, card) {
    const applied = flagOf(message, "appliedDamage") as AppliedDamage;
    await (fromUuidSync(applied.uuid) as ActorPF2e).undoDamage(applied);
    card.querySelector(".statements")?.classList.add("reverted");
    button.remove();
    await message.update({
      [`flags.${game.system.id}.appliedDamage.isReverted`]: true,
      content: card.querySelector(".message-content")?.innerHTML,
    });
  },
};

export class ChatMessagePF2e extends ChatMessage {
  get actor(): ActorPF2e | null {
    return this.speakerActor as ActorPF2e | null;
  }
  get target(): ActorPF2e | undefined {
    return partyFrom(flagOf(this, "context.target") as PartyFlag)?.actor;
  }
  get item(): ItemPF2e | null {
    return fromUuidSync((flagOf(this, "origin.uuid") as string | undefined) ?? "") as ItemPF2e | null;
  }
  get isCheckRoll(): boolean {
    return this.rolls[0] instanceof CheckRoll;
  }
  get isRerollable(): boolean {
    const [roll] = this.rolls;
    return Boolean(this.actor?.isOwner) && this.isOwner && roll instanceof CheckRoll && roll.isRerollable;
  }

  /** Hides things only after the render hook has run, as the system does. */
  override async renderHTML(...args: Parameters<ChatMessage["renderHTML"]>): Promise<HTMLElement> {
    const card = await super.renderHTML(...args);
    const remove = (selector: string): void => {
      for (const element of card.querySelectorAll(selector)) element.remove();
    };
    const { actor } = this;
    if (!game.user.isGM) remove('[data-visibility="gm"]');
    if (!this.isOwner) remove(".revert-damage");
    if (actor && !game.user.isGM && !playersCanSeeName({ actor, token: actor.token })) {
      for (const name of card.querySelectorAll(".message-sender")) name.textContent = this.author?.name ?? "";
      for (const name of card.querySelectorAll(".target-name")) name.textContent = "The target";
    }
    card.querySelectorAll<HTMLElement>(".damage-application").forEach(({ dataset }, index) => {
      dataset.rollIndex = String(index);
    });
    card.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest<HTMLElement>("button[data-action]");
      const action = ACTIONS[button?.dataset.action ?? ""];
      if (button && action) void track(action(this, button, card));
    });
    return card;
  }
}

export function addRerollMenu(): void {
  Hooks.on("getChatMessageContextOptions", (_log: unknown, entries: Data[]) => {
    const messageAt = (row: HTMLElement) => game.messages.get(row.dataset.messageId) as ChatMessagePF2e;
    const add = (label: string, options: Parameters<typeof rerollFromMessage>[1]): void => {
      const visible = (row: HTMLElement): boolean => messageAt(row).isRerollable;
      const callback = (row: HTMLElement): Promise<void> => track(rerollFromMessage(messageAt(row), options));
      const icon = '<i class="fa-solid fa-dice"></i>';
      entries.push(
        isV14()
          ? { label, icon, visible, onClick: (_event: Event, row: HTMLElement) => callback(row) }
          : { name: label, icon, condition: visible, callback },
      );
    };
    add("PF2E.RerollMenu.HeroPoint", { resource: "hero-points" });
    add("Reroll, and keep the new result", { keep: "new" });
    add("Reroll, and keep the higher result", { keep: "higher" });
  });
}
