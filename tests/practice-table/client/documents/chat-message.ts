import type { Data } from "../../shared/objects";
import type { DocumentName } from "../../shared/schema";
import { Roll } from "../dice/roll";
import { deprecated } from "../harsh";
import { Hooks } from "../hooks";
import { canvas, game, isV14, ui } from "../state";
import { renderMessage } from "../ui/chat-card";
import { Actor } from "./actor";
import { ClientDocument } from "./document";
import { type Scene, Token, type TokenDocument } from "./scene";
import type { User } from "./user";

export interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

interface SpeakerOptions {
  scene?: Scene | null;
  actor?: Actor | null;
  token?: Token | TokenDocument | null;
  alias?: string;
}

const parsedRolls = new WeakMap<ChatMessage, Roll[]>();

/** The mode that this client has chosen, as its generation spells it. */
export const currentMode = (): string => String(game.settings.get("core", isV14() ? "messageMode" : "rollMode"));

/** Sets `whisper` and `blind` for a mode in either generation's spelling. */
export function applyMode(data: Data, given: string): Data {
  const mode = (given === "roll" ? currentMode() : given).replace(/roll$/, "");
  const whispered = Array.isArray(data.whisper) && data.whisper.length > 0;
  if (mode === "self") data.whisper = [game.user.id];
  else if (mode !== "gm" && mode !== "blind") data.whisper = [];
  else if (!whispered) data.whisper = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  data.blind = mode === "blind";
  return data;
}

/** The mode named in a caller's options. v13 ignores `messageMode`, and v14 deprecates `rollMode`. */
export function modeOption({ rollMode, messageMode }: Data): string | undefined {
  if (isV14() && rollMode) deprecated("The rollMode option", "messageMode");
  return ((isV14() ? messageMode : undefined) ?? rollMode) as string | undefined;
}

export class ChatMessage extends ClientDocument {
  static override documentName: DocumentName = "ChatMessage";
  declare type: string;
  declare system: object;
  declare style: number;
  declare timestamp: number;
  declare flavor: string;
  declare content: string;
  declare speaker: Speaker;
  declare whisper: string[];
  declare blind: boolean;

  static getSpeaker({ scene, actor, token, alias }: SpeakerOptions = {}): Speaker {
    const active = (of?: Actor | null) => of?.token ?? (of?.getActiveTokens(true)[0] as Token | undefined);
    const chosen = token ?? (actor ? active(actor) : (canvas.tokens.controlled[0] ?? active(game.user.character)));
    const document = chosen instanceof Token ? chosen.document : chosen;
    const speaking = document?.actor ?? actor ?? game.user.character;
    return {
      scene: (document?.parent ?? scene ?? canvas.scene)?.id ?? null,
      token: document?.id ?? null,
      actor: speaking?.id ?? null,
      alias: alias ?? (document ?? speaking ?? game.user).name,
    };
  }
  static getSpeakerActor(speaker?: Partial<Speaker> | null): Actor | null {
    const token = game.scenes.get(speaker?.scene)?.tokens.get(speaker?.token);
    return token?.actor ?? game.actors.get(speaker?.actor) ?? null;
  }
  static getWhisperRecipients(name: string): User[] {
    const wanted = name.toLowerCase();
    if (wanted === "gm" || wanted === "dm") return game.users.filter((user) => user.isGM);
    if (wanted === "players") return game.users.players;
    return game.users.filter((user) => [user.name, user.character?.name].some((n) => n?.toLowerCase() === wanted));
  }
  static applyRollMode(data: Data, mode: string): Data {
    if (isV14()) deprecated("ChatMessage.applyRollMode", "ChatMessage.applyMode");
    return applyMode(data, mode);
  }

  /** Parsed on first use, which keeps a long history cheap to load. */
  get rolls(): Roll[] {
    let rolls = parsedRolls.get(this);
    if (!rolls) {
      rolls = (this._source.rolls as string[]).flatMap((json) => {
        try {
          return [Roll.fromJSON(json)];
        } catch (error) {
          Hooks.onError("ChatMessage#rolls", error);
          return [];
        }
      });
      parsedRolls.set(this, rolls);
    }
    return rolls;
  }
  get author(): User | null {
    return game.users.get(this._source.author as string | null) ?? null;
  }
  get alias(): string {
    return this.speaker.alias ?? this.speakerActor?.name ?? this.author?.name ?? "";
  }
  get speakerActor(): Actor | null {
    return ChatMessage.getSpeakerActor(this.speaker);
  }
  get isAuthor(): boolean {
    return this.author === game.user;
  }
  get isRoll(): boolean {
    return this.rolls.length > 0;
  }
  override get visible(): boolean {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }
  get isContentVisible(): boolean {
    if (!this.whisper.length) return true;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !(this.blind && this.isRoll));
  }
  override getUserLevel(user: User = game.user): number {
    return this._source.author === user.id ? 3 : 0;
  }
  getRollData(): Data {
    return this.speakerActor instanceof Actor ? this.speakerActor.getRollData() : {};
  }
  applyRollMode(mode: string): void {
    this.updateSource(ChatMessage.applyRollMode({ whisper: this.whisper }, mode));
  }

  /** `floating` marks the render for a notification, whose hook gets no context. */
  renderHTML(options: { canDelete?: boolean; floating?: boolean } = {}): Promise<HTMLElement> {
    return renderMessage(this, options);
  }

  override _clean(data: Data): Data {
    if ("user" in data) deprecated("ChatMessage#user", "author");
    const clean = super._clean({ ...data, rolls: undefined });
    if (typeof clean.content === "number") clean.content = String(clean.content);
    if (data.rolls === undefined) return clean;
    // Kept out of the cleaning above, which would expand dotted keys in a roll's options.
    const rolls = (data.rolls as unknown[]).map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    if (rolls.some((json) => !(JSON.parse(json) as Data).evaluated)) {
      throw new Error("Roll objects added to ChatMessage documents must be evaluated");
    }
    return { ...clean, rolls };
  }
  override _initialize(): void {
    // Only a message that has not been saved lacks a timestamp.
    if (!this._source.timestamp) {
      this._source.timestamp = Date.now();
      this._source.author ??= game.userId;
    }
    parsedRolls.delete(this);
    super._initialize();
  }
  override _preCreate(...[, options]: [data: Data, options: Data, user: User]): unknown {
    const mode = modeOption(options);
    if (mode) this.updateSource(applyMode({ whisper: this.whisper }, mode));
    return undefined;
  }
  override _onCreate(...args: [data: Data, options: Data, userId: string]): void {
    super._onCreate(...args);
    void ui.chat.postOne(this, { notify: true });
  }
  override _onUpdate(...args: [changed: Data, options: Data, userId: string]): void {
    super._onUpdate(...args);
    void ui.chat.updateMessage(this);
  }
  override _onDelete(options: Data, userId: string): void {
    super._onDelete(options, userId);
    void ui.chat.deleteMessage(this.id);
  }
}
