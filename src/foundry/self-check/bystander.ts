/** What every client does about a self-check that a GM may be running. The self-check itself is loaded on demand. */
import { MODULE_ID } from "../../util/module-id";
import { stringAt } from "../../util/unknown";
import { CHANNEL } from "../transport/channel";
import { isScratchMessage, scratchTableOf } from "../scratch";
import { otherRunner, removeScratchDocuments, runner, SCRATCH_HERO, SCRATCH_SETTING } from "./leftovers";

/** The self-check needs a second client, to see whom the server names as the sender of an event. */
function answerPing(packet: unknown): void {
  const pong = stringAt(packet, "ping");
  if (pong) game.socket.emit(CHANNEL, { pong, user: game.user.id });
}

/** Scratch messages are silent whispers. Foundry shows others that a roll was whispered, so they are hidden as well. */
function keepMessagesPrivate(): void {
  Hooks.on("preCreateChatMessage", (message) => {
    if (isScratchMessage(message)) message.updateSource({ whisper: [game.user.id], blind: false, sound: null });
  });
  Hooks.on("renderChatMessageHTML", (message, element) => {
    if (isScratchMessage(message) && !scratchTableOf(message.id)) element.style.display = "none";
  });
  Hooks.on("diceSoNiceMessageProcessed", (id, decision) => {
    const message = game.messages.get(id);
    if (message && isScratchMessage(message)) decision.willTrigger3DRoll = false;
  });
}

/** Removes what a self-check left behind when its tab was closed. */
function tidyUp(): void {
  if (game.user.isGM && !otherRunner()) removeScratchDocuments().catch(console.warn);
}

/** Called during `init`. */
export function standByForSelfCheck(): void {
  game.settings.register(MODULE_ID, SCRATCH_SETTING, {
    scope: "world",
    config: false,
    default: {},
    onChange: () => scratchTableOf(SCRATCH_HERO)?.store.receive(),
  });
  keepMessagesPrivate();
  Hooks.once("ready", () => {
    game.socket.on(CHANNEL, answerPing);
    tidyUp();
    Hooks.on("userConnected", (user, connected) => {
      if (!connected && user === runner() && game.user.isActiveGM) tidyUp();
    });
  });
}
