import { io } from "socket.io-client";
import { PREFIX, type ToClient, type ToServer, type Welcome } from "../shared/protocol";
import { params, ui } from "./state";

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

const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
const backlog: ToClient[] = [];
let handlers: Handlers | undefined;
let lastId = 0;

function receive(packet: ToClient): void {
  if (!handlers) backlog.push(packet);
  else if (packet.kind !== "welcome") {
    const result = packet.kind === "reply" ? packet.result : handlers[packet.kind](packet as never);
    if (!("id" in packet) || packet.id === undefined) return;
    if (packet.kind === "reply" && packet.error !== undefined) waiting.get(packet.id)?.reject(new Error(packet.error));
    else waiting.get(packet.id)?.resolve(result);
    waiting.delete(packet.id);
  }
}

/** This page's link to the server. Once cut it stays cut, and requests in flight never settle. */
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
    return socket.connected;
  },

  /** Resolves when the connection is lost. */
  lost: new Promise<unknown>((resolve) => socket.once("disconnect", resolve)),

  send(packet: ToServer): void {
    socket.emit("packet", JSON.stringify(packet));
  },

  request: (build: (id: number) => ToServer): Promise<unknown> =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      connection.send(build(lastId));
    }),
};
