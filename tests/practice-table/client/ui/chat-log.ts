import { type Data, escapeHTML, messageOf } from "../../shared/objects";
import { ApplicationV2 } from "../apps/application";
import { bindContextMenu, menuEntry } from "../apps/context-menu";
import { Roll } from "../dice/roll";
import { applyMode, type ChatMessage, currentMode } from "../documents/chat-message";
import { closest, element, iconButton, query } from "../helpers/html";
import { Hooks } from "../hooks";
import { Queue } from "../pending";
import { CONFIG, game, isV14, params, ui } from "../state";
import { CARD_THEME } from "./chat-card";

const ROLL_COMMANDS: Record<string, string> = {
  ...{ r: "roll", roll: "roll", pr: "public", publicroll: "public", gmr: "gm", gmroll: "gm" },
  ...{ br: "blind", broll: "blind", blindroll: "blind", sr: "self", selfroll: "self" },
};
const FLOAT_TIME = 5000;

const messageAt = (node: HTMLElement) =>
  game.messages.get(node.closest<HTMLElement>("[data-message-id]")?.dataset.messageId);
const cardIn = (root: ParentNode, id: string) => root.querySelector(`.chat-message[data-message-id="${id}"]`);

/** The sidebar's log, or its popout. The sidebar's passes everything on to the popout and the notifications. */
export class ChatLog extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "chat",
    tag: "section",
    classes: ["chat-sidebar"],
    window: { frame: false, title: "Chat Messages" },
    actions: { popout: () => ui.chat.renderPopout() },
  };

  popout: ChatLog | undefined;
  readonly #queue = new Queue();
  #atBottom = true;

  get isPopout(): boolean {
    return this.hasFrame;
  }
  get isAtBottom(): boolean {
    return this.#atBottom;
  }
  get #log(): HTMLElement {
    return query(this.element, ".chat-log");
  }
  get #floating(): HTMLElement {
    return query(document, "#chat-notifications .chat-log");
  }

  /** Chat is the sidebar's only tab here, so this only opens the sidebar. */
  activate(): void {
    ui.sidebar.expand();
  }

  override _renderHTML(): string {
    const modes = Object.entries(CONFIG.ChatMessage.modes ?? CONFIG.Dice.rollModes).map(
      ([mode, { label }]) => `<option value="${mode}" ${mode === currentMode() ? "selected" : ""}>${label}</option>`,
    );
    const form = `<form class="chat-form"><select aria-label="Who sees rolls">${modes.join("")}</select>
      ${iconButton("popout", "up-right-from-square", "Pop out the chat log")}
      <textarea id="chat-message" class="chat-input" aria-label="Chat message" placeholder="/r 1d20 + 5" rows="2"></textarea></form>`;
    return `<div class="chat-scroll" tabindex="0"><ol class="chat-log plain ${CARD_THEME}"></ol></div>${this.isPopout ? "" : form}`;
  }
  /** Drawing the log again leaves its messages as they are. */
  override _replaceHTML(result: unknown, content: HTMLElement): void {
    if (!content.childElementCount) content.innerHTML = String(result);
  }

  override async _onFirstRender(): Promise<void> {
    const entries = [
      menuEntry("Reveal To Everyone", "eye", canReveal, (li) => messageAt(li)?.update({ whisper: [], blind: false })),
      menuEntry(
        "Delete",
        "trash",
        (li) => messageAt(li)?.isOwner,
        (li) => messageAt(li)?.delete(),
      ),
    ];
    Hooks.callAll("getChatMessageContextOptions", this, entries);
    for (const log of this.isPopout ? [this.#log] : [this.#log, this.#floating]) {
      bindContextMenu(log, ".message[data-message-id]", entries);
      log.addEventListener("click", (event) => {
        closest(event, ".dice-roll")?.classList.toggle("expanded");
        const button = closest(event, "[data-action=deleteMessage]");
        if (button) void messageAt(button)?.delete();
      });
    }
    const scroll = query(this.element, ".chat-scroll");
    scroll.addEventListener("scroll", () => {
      this.#atBottom = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
      if (!scroll.scrollTop && !this.#atBottom) void this.renderBatch(CONFIG.ChatMessage.batchSize);
    });
    if (!this.isPopout) this.#bindForm();
    await this.renderBatch(CONFIG.ChatMessage.batchSize);
    await this.scrollBottom();
  }

  #bindForm(): void {
    const input = query(this.element, "#chat-message") as HTMLTextAreaElement;
    const modes = query(this.element, ".chat-form select") as HTMLSelectElement;
    modes.onchange = () => game.settings.set("core", isV14() ? "messageMode" : "rollMode", modes.value);
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      const text = input.value;
      input.value = "";
      this.processMessage(text).catch((error: unknown) => {
        input.value = text;
        ui.notifications.error(escapeHTML(messageOf(error)));
      });
    });
  }

  async processMessage(text: string): Promise<ChatMessage | undefined> {
    const type = CONFIG.ChatMessage.documentClass;
    const data = { author: game.user.id, speaker: type.getSpeaker() };
    if (!text.trim() || !Hooks.call("chatMessage", this, text, data)) return undefined;
    const [, command, rest = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.trim()) ?? [];
    if (command === undefined) return type.create({ ...data, content: text.trim().replaceAll("\n", "<br>") });
    const mode = ROLL_COMMANDS[command.toLowerCase()];
    if (!mode) throw new Error(`/${command} is not a valid chat message command.`);
    const [formula = "", flavor = ""] = rest.split("#");
    if (!formula.trim()) throw new Error(`/${command} needs a formula, such as 1d20 + 5.`);
    const roll = await Roll.create(formula, type.getSpeakerActor(data.speaker)?.getRollData()).evaluate();
    const rolled = { rolls: [roll], content: String(roll.total), flavor: flavor.trim(), sound: CONFIG.sounds.dice };
    return type.create(applyMode({ ...data, ...rolled }, mode));
  }

  /** Draws up to `size` messages from before the oldest one shown. */
  renderBatch(size: number): Promise<void> {
    return this.#queue.add(async () => {
      const [all, first] = [game.messages.contents, this.#log.firstElementChild as HTMLElement | null];
      const end = first ? all.findIndex(({ id }) => id === first.dataset.messageId) : all.length;
      const cards: HTMLElement[] = [];
      for (let index = end - 1; index >= 0 && cards.length < size; index--) {
        const message = all[index];
        if (message?.visible) cards.unshift(await message.renderHTML());
      }
      this.#log.prepend(...cards);
      if (cards.length) first?.scrollIntoView();
    });
  }

  async postOne(message: ChatMessage, { notify = false } = {}): Promise<void> {
    const floats = notify && message.visible && (!ui.sidebar.expanded || params.has("floating"));
    await Promise.all([this.#draw(message), this.popout?.postOne(message), floats && this.#float(message)]);
  }

  /** Rebuilds the message's element wherever it is shown, and adds it to a log that lacks it. */
  async updateMessage(message: ChatMessage): Promise<void> {
    const floats = !this.isPopout && cardIn(this.#floating, message.id);
    await Promise.all([this.#draw(message), this.popout?.updateMessage(message), floats && this.#float(message)]);
  }

  deleteMessage(id: string): Promise<void> {
    return this.#queue.add(() => {
      for (const card of document.querySelectorAll(`.chat-log > [data-message-id="${id}"]`)) card.remove();
    });
  }

  scrollBottom({ popout = false } = {}): Promise<void> {
    const scroll = query(this.element, ".chat-scroll");
    scroll.scrollTop = scroll.scrollHeight;
    this.#atBottom = true;
    return popout && this.popout?.rendered ? this.popout.scrollBottom() : Promise.resolve();
  }

  renderPopout(): Promise<ChatLog> {
    const position = { width: 320, height: 560, left: innerWidth - 640, top: 60 };
    this.popout ??= new ChatLog({ id: "chat-popout", classes: ["sidebar-popout"], window: { frame: true }, position });
    return this.popout.render({ force: true });
  }

  #draw(message: ChatMessage): Promise<void> {
    return this.#queue.add(async () => {
      if (!this.rendered) return;
      const log = this.#log;
      const card = message.visible && game.messages.has(message.id) ? await message.renderHTML() : undefined;
      const old = cardIn(log, message.id);
      if (!card) old?.remove();
      else if (old) old.replaceWith(card);
      else {
        let before = log.lastElementChild as HTMLElement | null;
        while (before && (messageAt(before)?.timestamp ?? 0) > message.timestamp) {
          before = before.previousElementSibling as HTMLElement | null;
        }
        log.insertBefore(card, before ? before.nextSibling : log.firstChild);
      }
      if (log.isConnected && (this.#atBottom || (!old && message.isAuthor))) await this.scrollBottom();
    });
  }

  #float(message: ChatMessage): Promise<void> {
    return this.#queue.add(async () => {
      const card = await message.renderHTML({ canDelete: false, floating: true });
      const old = cardIn(this.#floating, message.id);
      if (old) old.replaceWith(card);
      else this.#floating.append(card);
      if (!params.has("floating")) setTimeout(card.remove.bind(card), FLOAT_TIME);
    });
  }
}

function canReveal(li: HTMLElement): boolean {
  const message = messageAt(li);
  return Boolean(message?.whisper.length && message.isOwner && message.isContentVisible);
}

export const floatingLog = (): HTMLElement =>
  element(`<div id="chat-notifications"><ol class="chat-log plain ${CARD_THEME}"></ol></div>`);
