import { parsed } from "../../rules/model/fields";
import { Use } from "../../rules/model/offer";
import { at } from "../../util/unknown";
import { loadPart } from "../parts";
import { MODULE_ID } from "../../util/module-id";
import { gmIds, TAB } from "../documents";
import { election, freshness, vacancy } from "../election/serving-tab";
import { store } from "../storage/store";
import { Messenger } from "./messenger";
import type { Answer } from "./requests";

export type { Answer, Why } from "./requests";

export const CHANNEL = `module.${MODULE_ID}`;

const newId = (): string => foundry.utils.randomID();

/** This tab's end of the module's socket. */
export const messenger = new Messenger({
  store,
  election,
  freshness,
  vacancy,
  newId,
  user: () => game.user,
  gmsOnline: () => gmIds().filter((id) => game.users.get(id)?.active),
  emit(packet, to, onSent) {
    // Every copy of a packet takes the server's uplink, so a player's request goes to the GMs alone.
    const recipients = packet.kind === "ask" && !game.user.isGM ? gmIds() : to;
    // The socket would keep it while there is no connection, and send it when it is long out of date.
    if (game.socket.connected) game.socket.emit(CHANNEL, packet, { recipients }, ...(onSent ? [onSent] : []));
  },
});

export const entryFinished = messenger.entryFinished;
export const lateAnswer = messenger.requests.lateAnswer;

/**
 * Asks the serving tab to carry out a command. A use must not wait for a download, so its shape is always at hand. The
 * shapes of the others come with the rules that decide them.
 */
export async function request(raw: unknown): Promise<Answer> {
  const isUse = at(raw, "type") === "use";
  const command = isUse ? parsed(Use, raw) : (await loadPart(import("../../rules/decide")))?.parseCommand(raw);
  if (typeof command === "object") return messenger.requests.request(command);
  return { id: newId(), outcome: command ?? "behind" };
}

/**
 * A computer that wakes from sleep finds its connection dead only as it sends something. The socket keeps that, and
 * sends it on reconnecting, before this tab could know how old it is. Every write of the module's names its tab.
 */
function discardUnsent(): void {
  const isOurs = (text: string): boolean => text.includes(TAB) || text.includes(`"${CHANNEL}"`);
  game.socket.sendBuffer = game.socket.sendBuffer.filter(({ data }) => !isOurs(JSON.stringify(data)));
}

function listen(): void {
  // A page that lost its connection as it loaded has no change in common with the others to count from.
  if (!freshness.isCurrent) freshness.fallBehind();
  game.socket.on(CHANNEL, (packet: unknown, senderId: unknown) => {
    const sender = game.users.get(String(senderId));
    if (sender) messenger.receive(packet, sender);
  });
  game.socket.on("connect", () => messenger.comeBack());
  window.addEventListener("pagehide", () => messenger.leave());
  messenger.witness.arrive();
}

export function openChannel(): void {
  messenger.start();
  game.socket.on("disconnect", () => {
    discardUnsent();
    freshness.drop();
  });
  Hooks.once("ready", listen);
}
