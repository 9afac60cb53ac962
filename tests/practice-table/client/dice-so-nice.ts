/** A stand-in for Dice So Nice: `?dsn=on` lands its dice after a moment, and `?dsn=never` does not. */
import type { Data } from "../shared/objects";
import type { Roll } from "./dice/roll";
import type { ChatMessage } from "./documents/chat-message";
import type { User } from "./documents/user";
import { Hooks } from "./hooks";
import { track } from "./pending";
import { game, params } from "./state";

const ANIMATION = 300;

export interface ShownRoll {
  formula: string;
  total: number | undefined;
  userId: string | undefined;
  synchronize: boolean;
  /** Who may see it, as user ids; `null` is everyone. */
  users: string[] | null;
  blind: boolean;
  messageId: string | null;
}

/** The calls to `showForRoll` made on this page. */
export const diceShown: ShownRoll[] = [];

const rolling = new Map<string, Promise<boolean>>();
const airborne: ((landed: boolean) => void)[] = [];

/** Ends every animation in progress, which is the only way one ends under `?dsn=never`. */
export function landDice(): void {
  for (const land of airborne.splice(0)) land(true);
}

function animate(): Promise<boolean> {
  if (params.get("dsn") === "never") return new Promise((resolve) => airborne.push(resolve));
  return track(new Promise((resolve) => setTimeout(resolve, ANIMATION, true)));
}

async function animateMessage(message: ChatMessage): Promise<void> {
  const decision = { willTrigger3DRoll: message.isContentVisible && message.rolls.some((roll) => roll.dice.length) };
  Hooks.callAll("diceSoNiceMessageProcessed", message.id, decision);
  if (!decision.willTrigger3DRoll) return;
  Object.assign(message, { _dice3danimating: true });
  Hooks.callAll("diceSoNiceRollStart", message.id, { roll: message.rolls[0], user: message.author });
  rolling.set(message.id, animate());
  await rolling.get(message.id);
  rolling.delete(message.id);
  Reflect.deleteProperty(message, "_dice3danimating");
  for (const card of document.querySelectorAll(`[data-message-id="${message.id}"]`)) card.classList.remove("dsn-hide");
  Hooks.callAll("diceSoNiceRollComplete", message.id);
}

const dice3d = {
  showForRoll(roll: Roll, user?: User, synchronize = false, to?: (User | string)[] | null, ...rest: unknown[]) {
    const [blind = false, messageId = null] = rest as [boolean?, string?];
    const users = to?.map((entry) => (typeof entry === "string" ? entry : entry.id)) ?? null;
    diceShown.push({
      formula: roll.formula,
      total: roll.total,
      userId: user?.id,
      synchronize,
      users,
      blind,
      messageId,
    });
    return animate();
  },
  /** Most versions wait for a throw to end even where none began. */
  waitFor3DAnimationByMessageID: (id: string) => rolling.get(id) ?? new Promise<boolean>(() => undefined),
  isEnabled: () => true,
};

/** New rolls, and rolls appended by an update, are animated. A roll replaced in place is not. */
export function installDiceSoNice(): void {
  if (!params.has("dsn")) return;
  game.modules.set("dice-so-nice", { id: "dice-so-nice", title: "Dice So Nice!", version: "6.0.0", active: true });
  Hooks.on("createChatMessage", animateMessage);
  Hooks.on("preUpdateChatMessage", (message: ChatMessage, _changes: Data, options: Data) => {
    options.dsnRollCount = message.rolls.length;
  });
  Hooks.on("updateChatMessage", (message: ChatMessage, _changed: Data, options: Data) => {
    if (message.rolls.length > Number(options.dsnRollCount)) void animateMessage(message);
  });
  Hooks.on("renderChatMessageHTML", (message: ChatMessage, html: HTMLElement) => {
    html.classList.toggle("dsn-hide", rolling.has(message.id));
  });
  Hooks.once("ready", () => {
    setTimeout(() => Hooks.callAll("diceSoNiceReady", Object.assign(game, { dice3d }).dice3d));
  });
}
