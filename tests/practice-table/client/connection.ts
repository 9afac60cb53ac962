import { io } from "socket.io-client";
import { duplicate } from "../shared/objects";
import { PREFIX, type ToClient, type ToServer, type Welcome } from "../shared/protocol";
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
/** What this page has sent since it noticed that its connection dropped. socket.io sends that once it is back. */
let heldBack: ToServer[] | undefined;
let handlers: Handlers | undefined;
let lastId = 0;

function fire(event: "connect" | "disconnect"): void {
  for (const listener of game.socket.listeners(event)) listener();
}

function onDropped(): void {
  heldBack = [];
  fire("disconnect");
}

function onReconnected(lost: number[]): void {
  for (const id of lost) {
    waiting.get(id)?.forget();
    waiting.delete(id);
  }
  const packets = heldBack;
  heldBack = undefined;
  for (const packet of packets ?? []) connection.send(packet);
  if (packets) fire("connect");
}

function receive(packet: ToClient): void {
  if (!handlers) backlog.push(packet);
  else if (packet.kind === "dropped") onDropped();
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
    return socket.connected && !heldBack;
  },

  /** Resolves when the connection is lost. */
  lost: new Promise<unknown>((resolve) => socket.once("disconnect", resolve)),

  send(packet: ToServer): void {
    if (heldBack) heldBack.push(duplicate(packet));
    else socket.emit("packet", JSON.stringify(packet));
  },

  request: (build: (id: number) => ToServer): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const { promise: answered, resolve: forget } = Promise.withResolvers<undefined>();
      void track(answered);
      waiting.set(++lastId, { resolve, reject, forget: () => forget(undefined) });
      connection.send(build(lastId));
    }),
};
