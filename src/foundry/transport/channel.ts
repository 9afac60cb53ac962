import { MODULE_ID } from "../../util/module-id";
import { stringAt } from "../../util/unknown";
import { partyActors } from "../read/snapshot";
import { settingChanged } from "../settings";
import { store } from "../storage/store";
import { Messenger } from "./messenger";
import type { Packet } from "./packets";
import type { Answer } from "./requests";
import { election, freshness, vacancy } from "../election/serving-tab";
import { scratchTableOf } from "../scratch";
import { uuidOf } from "../../util/uuid";

export type { Answer, Why } from "./requests";

export const CHANNEL = `module.${MODULE_ID}`;

function emit(packet: Packet): void {
  // Every copy of a packet takes the host's uplink, so a player's request goes to the GMs alone.
  if (packet.kind !== "ask" || game.user.isGM) game.socket.emit(CHANNEL, packet);
  else game.socket.emit(CHANNEL, packet, { recipients: game.users.filter(({ isGM }) => isGM).map(({ id }) => id) });
}

/** This tab's end of the module's socket. */
export const messenger = new Messenger({
  store,
  election,
  freshness,
  emit,
  vacancy,
  user: () => game.user,
  newId: () => foundry.utils.randomID(),
});

export const settled = messenger.settled;
export const lateAnswer = messenger.requests.lateAnswer;

/** Asks the serving tab to carry out a command. One for a creature of the self-check goes to its own queue. */
export const request = (command: unknown): Promise<Answer> =>
  (scratchTableOf(stringAt(command, "actor")) ?? messenger.requests).request(command);

/** Looks for what this tab may have missed while it was away, among the things that it can ask the server for. */
function onReconnect(): void {
  // A roll that it missed may have used an armed effect, and only the whole chat log would show that.
  if (election.isServing && store.saved.table.armed.length) freshness.fallBehind();
  const settings = [...game.settings.settings].filter(
    ([, { namespace, scope }]) => namespace === MODULE_ID && scope === "world",
  );
  const actors = partyActors().filter((actor) => actor.isOwner);
  messenger.reconnect([...settings.map(([key]) => `Setting.${key}`), ...actors.map((actor) => uuidOf(actor))]);
}

export function openChannel(): void {
  settingChanged.on((key) => {
    if (key === "table") messenger.receiveTable();
  });
  Hooks.once("ready", () => {
    game.socket.on(CHANNEL, (packet: unknown, senderId: unknown) => {
      const sender = game.users.get(String(senderId));
      if (sender) messenger.receive(packet, sender);
    });
    game.socket.on("connect", onReconnect);
    window.addEventListener("pagehide", () => messenger.leave());
  });
}
