import { messageOf } from "../../shared/objects";
import type { ToClient, ToServer } from "../../shared/protocol";
import { connection } from "../connection";
import { lacks } from "../harsh";
import { CONFIG, game, isV14 } from "../state";

type Listener = (payload?: unknown, senderId?: string) => unknown;

/** `game.socket`, for the channels of modules and systems, and the events `connect` and `disconnect`. */
export class ModuleSocket {
  // Not `#private`, which the proxy that guards this object could not reach.
  private readonly byChannel = new Map<string, Listener[]>();
  /** What the socket was given while it had no connection. */
  sendBuffer: { data: ToServer }[] = [];

  get connected(): boolean {
    return connection.connected;
  }
  on(channel: string, listener: Listener): this {
    this.byChannel.set(channel, [...this.listeners(channel), listener]);
    return this;
  }
  off(channel: string, listener?: Listener): this {
    this.byChannel.set(channel, listener ? this.listeners(channel).filter((other) => other !== listener) : []);
    return this;
  }
  listeners(channel: string): Listener[] {
    return this.byChannel.get(channel) ?? [];
  }
  emit(channel: string, payload: unknown, ...rest: unknown[]): this {
    if (!/^(module|system)\./.test(channel)) lacks(`core's socket event "${channel}"`);
    const { recipients } = (rest[0] ?? {}) as { recipients?: string[] };
    const acknowledge = rest.find((argument) => typeof argument === "function") as (() => void) | undefined;
    const packet = (id: number) => ({ kind: "emit" as const, id, channel, payload, recipients });
    if (acknowledge) void connection.request(packet).then(acknowledge);
    else connection.send(packet(0));
    return this;
  }
}

export function deliverEvent({ channel, payload, senderId }: Extract<ToClient, { kind: "event" }>): void {
  for (const listener of game.socket.listeners(channel)) listener(payload, senderId);
}

/** A v13 handler is not told who asked. */
export async function answerQuery({ query, name, data, timeout, senderId }: Extract<ToClient, { kind: "query" }>) {
  try {
    const handler = CONFIG.queries[name];
    if (!handler) throw new Error(`User query '${name}' is not registered`);
    const result = await handler(data, isV14() ? { timeout, user: game.users.get(senderId) } : { timeout });
    connection.send({ kind: "answer", query, result });
  } catch (error) {
    connection.send({ kind: "answer", query, error: messageOf(error) });
  }
}
