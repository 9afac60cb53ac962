import type { Socket } from "socket.io";
import { messageOf } from "../shared/objects";
import type { ToClient, ToServer, Welcome } from "../shared/protocol";
import { hasPermission } from "../shared/rights";
import type { Source } from "../shared/schema";
import { type Drop, isPeer, type Network, type Peer } from "./network";
import type { World } from "./world";

interface Client {
  peer: Peer;
  user: Source;
  /** While its connection is dropped, with the requests that have been lost. */
  drop?: { absent: boolean; lost: number[] };
  send(packet: ToClient): void;
  close(): void;
}

type Packet<Kind> = Extract<ToServer, { kind: Kind }>;

function lose({ drop }: Client, packet: ToClient | ToServer): void {
  if ("id" in packet && packet.id) drop?.lost.push(packet.id);
}

/** Connects the clients to the world and to each other. Packets are handled one at a time, which orders the writes. */
export class Hub {
  readonly #clients = new Set<Client>();
  readonly #queries = new Map<number, { from: Client; id: number; to: string }>();
  readonly #views: Welcome["views"] = {};
  #queryCount = 0;

  constructor(
    readonly world: World,
    readonly network: Network,
    readonly setup: Omit<Welcome, "userId" | "active" | "views" | "world">,
  ) {}

  accept(socket: Socket): void {
    const { user: name, tab } = socket.handshake.auth as Peer;
    const users = [...this.world.store.collection("User").values()];
    const user = users.find((source) => source.name === name);
    if (!user) {
      socket.emit("refused", `There is no user "${name}". Choose from: ${users.map((u) => u.name).join(", ")}.`);
      return;
    }
    const peer = { user: name, tab };
    const [up, down] = [this.network.lane(peer, "up"), this.network.lane(peer, "down")];
    const client: Client = {
      peer,
      user,
      send(packet) {
        if (client.drop) {
          lose(client, packet);
          return;
        }
        // Serialised now: the world may have moved on by the time a delayed packet leaves.
        const json = JSON.stringify(packet);
        down(() => socket.emit("packet", json), Buffer.byteLength(json));
      },
      close: () => {
        this.#leave(client);
        down(() => socket.disconnect(true));
      },
    };
    if (!this.#tabsOf(user._id).length) this.#broadcast({ kind: "presence", userId: user._id, active: true });
    this.#clients.add(client);
    const active = [...this.#clients].filter(({ drop }) => !drop?.absent).map((other) => other.user._id);
    const world = this.world.store.toJSON();
    client.send({ kind: "welcome", welcome: { ...this.setup, userId: user._id, active, views: this.#views, world } });

    socket.on("packet", (json: string) => {
      up(() => {
        const packet = JSON.parse(json) as ToServer;
        if (client.drop) lose(client, packet);
        else if (this.#clients.has(client)) this.#receive(client, packet);
      });
    });
    socket.on("disconnect", () => {
      up(client.close.bind(client));
    });
  }

  get peers(): Peer[] {
    return [...this.#clients].filter(({ drop }) => !drop).map(({ peer }) => peer);
  }

  disconnect(filter: Partial<Peer>): void {
    for (const client of this.#clients) if (isPeer(filter, client.peer)) client.close();
  }

  drop(filter: Partial<Peer>, drop: Drop = {}): void {
    for (const client of this.#clients) if (isPeer(filter, client.peer) && !client.drop) this.#drop(client, drop);
  }

  reconnect(filter: Partial<Peer>): void {
    for (const client of this.#clients) {
      const { drop, user } = client;
      if (!drop || !isPeer(filter, client.peer)) continue;
      if (!this.#tabsOf(user._id).length) this.#broadcast({ kind: "presence", userId: user._id, active: true });
      client.drop = undefined;
      client.send({ kind: "reconnected", lost: drop.lost });
    }
  }

  #drop(client: Client, { notice = "at once", absent = true }: Drop): void {
    const userId = client.user._id;
    client.send({ kind: "dropped", notice });
    client.drop = { absent, lost: [] };
    if (!this.#tabsOf(userId).length) this.#broadcast({ kind: "presence", userId, active: false });
  }

  #tabsOf(userId: string): Client[] {
    return [...this.#clients].filter(({ user, drop }) => user._id === userId && !drop?.absent);
  }

  #broadcast(packet: ToClient): void {
    for (const client of this.#clients) client.send(packet);
  }

  #leave(client: Client): void {
    const userId = client.user._id;
    if (!this.#clients.delete(client) || this.#tabsOf(userId).length) return;
    this.network.activity++;
    this.#broadcast({ kind: "presence", userId, active: false });
    for (const [query, { to }] of this.#queries) {
      if (to === userId) this.#answer({ kind: "answer", query, error: `User ${client.peer.user} has disconnected` });
    }
  }

  #receive(client: Client, packet: ToServer): void {
    if (packet.kind !== "barrier") this.network.activity++;
    if (packet.kind === "write") this.#write(client, packet);
    else if (packet.kind === "emit") this.#emit(client, packet);
    else if (packet.kind === "query") this.#query(client, packet);
    else if (packet.kind === "answer") this.#answer(packet);
    else if (packet.kind === "view") this.#view(client, packet);
    else client.send({ kind: "reply", id: packet.id });
  }

  #view({ user }: Client, { sceneId }: Packet<"view">): void {
    this.#views[user._id] = sceneId;
    this.#broadcast({ kind: "view", userId: user._id, sceneId });
  }

  #write(client: Client, { id, write: request }: Packet<"write">): void {
    const cut = this.network.cutFor(client.peer, request);
    if (cut?.when !== "before") {
      const record = { ...client.peer, ...request, bytes: Buffer.byteLength(JSON.stringify(request)) };
      try {
        const write = this.world.write(client.user, request);
        this.network.writes.push(record);
        for (const other of this.#clients) {
          if (other !== client) other.send({ kind: "written", write, userId: client.user._id });
          else if (!cut) other.send({ kind: "written", write, userId: client.user._id, id });
        }
      } catch (error) {
        this.network.writes.push({ ...record, error: messageOf(error) });
        if (!cut) client.send({ kind: "reply", id, error: messageOf(error) });
      }
    }
    if (!cut) return;
    if (!cut.drop) client.close();
    else {
      this.#drop(client, cut.drop);
      client.drop?.lost.push(id);
    }
  }

  #emit(client: Client, { id, channel, payload, recipients }: Packet<"emit">): void {
    const { system, modules } = this.setup;
    const open = channel === `system.${system.id}` || modules.some((m) => m.socket && channel === `module.${m.id}`);
    if (!open) return;
    const bytes = Buffer.byteLength(JSON.stringify(payload ?? null));
    const copies = this.network.admitEmit({ ...client.peer, channel, payload, bytes, copies: 1 });
    const targets = [...this.#clients].filter((other) => recipients?.includes(other.user._id) ?? other !== client);
    for (let copy = 0; copy < copies; copy++) {
      for (const target of targets) target.send({ kind: "event", channel, payload, senderId: client.user._id });
    }
    if (id) client.send({ kind: "reply", id });
  }

  #query(client: Client, { id, to, name, data, timeout }: Packet<"query">): void {
    const query = ++this.#queryCount;
    const fail = (error: string) => {
      this.#answer({ kind: "answer", query, error });
    };
    this.#queries.set(query, { from: client, id, to });
    const tabs = this.#tabsOf(to);
    if (!hasPermission(client.user, "QUERY_USER")) fail("You do not have permission to query users");
    else if (!tabs.length) fail(`User [${to}] is not active`);
    else {
      // Every tab of that user runs the handler, and the first answer counts.
      for (const tab of tabs) tab.send({ kind: "query", query, name, data, timeout, senderId: client.user._id });
      if (timeout) setTimeout(fail, timeout, "operation has timed out").unref();
    }
  }

  #answer({ query, result, error }: Packet<"answer">): void {
    const asked = this.#queries.get(query);
    this.#queries.delete(query);
    asked?.from.send({ kind: "reply", id: asked.id, result, error });
  }
}
