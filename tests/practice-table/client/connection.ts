import { io } from "socket.io-client";
import { duplicate } from "../shared/objects";
import { type Notice, PREFIX, type ToClient, type ToServer, type Welcome } from "../shared/protocol";
import { track } from "./pending";
import { game, params, ui } from "./state";

type Handlers = {
  [Kind in "written" | "event" | "query" | "view" | "presence"]: (packet: Extract<ToClient, { kind: Kind }>) => unknown;
};

const socket = io({
  path: `${PREFIX}socket.io`,
  transports: ["websocket"],
  reconnection: false,
  autoConnect: false,
  auth: { user: params.get("user"), tab: params.get("tab") ?? "" },
});

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
  /** Ends a test's wait for a request whose promise will never settle. */
  forget(): void;
}

const waiting = new Map<number, Waiting>();
const backlog: ToClient[] = [];
/** While the connection is down: when the page is to find out, or `known` once it has. */
let drop: Notice | "known" | undefined;
let handlers: Handlers | undefined;
let lastId = 0;

function fire(event: "connect" | "disconnect"): void {
  for (const listener of game.socket.listeners(event)) listener();
}

function noticeDrop(): void {
  if (!drop || drop === "known") return;
  drop = "known";
  fire("disconnect");
}

function onDropped(notice: Notice): void {
  drop = notice;
  if (notice === "at once") noticeDrop();
}

/** socket.io sends what it has kept before it says `connect`. */
function onReconnected(lost: number[]): void {
  noticeDrop();
  drop = undefined;
  for (const id of lost) {
    waiting.get(id)?.forget();
    waiting.delete(id);
  }
  for (const { data } of game.socket.sendBuffer.splice(0)) connection.send(data);
  fire("connect");
}

function receive(packet: ToClient): void {
  if (!handlers) backlog.push(packet);
  else if (packet.kind === "dropped") onDropped(packet.notice);
  else if (packet.kind === "reconnected") onReconnected(packet.lost);
  else if (packet.kind !== "welcome") {
    // The compiler does not see that a packet and the handler for its kind go together.
    const result = packet.kind === "reply" ? packet.result : handlers[packet.kind](packet as never);
    if (!("id" in packet) || packet.id === undefined) return;
    if (packet.kind === "reply" && packet.error !== undefined) waiting.get(packet.id)?.reject(new Error(packet.error));
    else waiting.get(packet.id)?.resolve(result);
    waiting.get(packet.id)?.forget();
    waiting.delete(packet.id);
  }
}

/** This page's link to the server. Requests that are in flight when it is cut or dropped never settle. */
export const connection = {
  open: (): Promise<Welcome> =>
    new Promise((resolve, reject) => {
      socket.on("connect_error", reject);
      socket.on("refused", (reason: string) => {
        reject(new Error(reason));
      });
      socket.on("packet", (json: string) => {
        const packet = JSON.parse(json) as ToClient;
        if (packet.kind === "welcome") resolve(packet.welcome);
        else receive(packet);
      });
      socket.connect();
    }),

  /** Starts handling packets, first those that arrived while the page was starting. */
  listen(given: Handlers): void {
    handlers = given;
    backlog.splice(0).forEach(receive);
    socket.on("disconnect", () => {
      ui.notifications.warn("The connection to the table is lost. Reload the page to join again.", { permanent: true });
    });
  },

  get connected(): boolean {
    return socket.connected && drop !== "known";
  },

  /** Resolves when the connection is lost. */
  lost: new Promise<unknown>((resolve) => socket.once("disconnect", resolve)),

  send(packet: ToServer): void {
    // A test's own barrier is no part of the page.
    const isKept = packet.kind !== "barrier" && (drop === "known" || drop === "on sending");
    if (!isKept) socket.emit("packet", JSON.stringify(packet));
    else {
      game.socket.sendBuffer.push({ data: duplicate(packet) });
      queueMicrotask(noticeDrop);
    }
  },

  request: (build: (id: number) => ToServer): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const { promise: answered, resolve: forget } = Promise.withResolvers<undefined>();
      // What the socket keeps may be taken out of its buffer, and is then never answered.
      if (!drop) void track(answered);
      waiting.set(++lastId, { resolve, reject, forget: () => forget(undefined) });
      connection.send(build(lastId));
    }),
};
