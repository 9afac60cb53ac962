import * as v from "valibot";
import type { Entry } from "../../rules/model/entry";
import { signal } from "../../util/signal";
import { Answers } from "./answers";
import { Greeting, Packet, type PacketOf } from "./packets";
import type { Asker, Queue } from "../queue/queue";
import { type RequestPorts, Requests } from "./requests";

interface MessengerPorts extends Omit<RequestPorts, "send"> {
  /** This tab's user. */
  user(): Asker;
  /** Sends a packet to the other tabs. */
  emit(packet: Packet): void;
}

/** A serving tab that shows no sign of life for this long, when it should, is taken to be gone. */
const SILENCE_MS = 1200;

/** Carries packets between this tab's requests, the serving tab's queue, and the module's socket. */
export class Messenger {
  #provideQueue?: (queue: Queue) => void;
  /** An entry has been paid for and applied. Fires on every client. */
  readonly settled = signal<[Entry]>();
  readonly requests: Requests;
  /** Only a GM's tab has a queue. Whatever needs it before it has been loaded waits for it. */
  readonly queue = new Promise<Queue>((resolve) => (this.#provideQueue = resolve));
  #queue: Queue | undefined;
  #answers: Answers | undefined;
  /** The entries that this client has seen paid for, and not yet heard to be applied. */
  readonly #unsettled = new Set<string>();
  #takeoverTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly ports: MessengerPorts) {
    const { store, election, freshness } = ports;
    this.requests = new Requests({ ...ports, send: (ask) => this.#send(ask) });
    store.committed.on((entry) => entry && this.#unsettled.add(entry.id));
    election.changed.on(() => {
      if (!election.isNamed) this.#queue?.dropWaitingJobs();
      this.#trustServingTab();
      this.#seeToRepair();
    });
    freshness.dropped.on(() => this.#queue?.abandonJob());
    freshness.fellBehind.on(() => this.leave());
  }

  /** Gives this tab the queue with which it answers requests whenever it serves. */
  serveWith(queue: Queue): void {
    const { election } = this.ports;
    this.#queue = queue;
    queue.finished.on(({ id }) => this.#send({ kind: "done", tab: election.servingTab.tab, id }));
    this.#provideQueue?.(queue);
  }

  /** Takes a packet from the socket. The sender is who Foundry's server says it is; nothing in a packet is proof. */
  receive(packet: unknown, sender: Asker): void {
    const { tab, user } = this.ports.election.servingTab;
    // The page that has just been loaded may be a GM's, and able to take over.
    if (this.ports.freshness.isBehind && v.is(Greeting, packet) && packet.kind === "here") this.leave();
    if (!v.is(Packet, packet) || packet.tab !== tab) return;
    if (packet.kind === "ask") this.#receiveAsk(packet, sender);
    else if (sender.id === user) this.#receiveFromServingTab(packet);
  }

  /** Call it when the setting of the table changes, after the store has heard of it. */
  receiveTable(): void {
    this.#queue?.chore();
    this.#seeToRepair();
  }

  /** Has a GM's other tabs take over if the serving one does not reply. It may have crashed without anyone leaving. */
  checkOnServingTab(): void {
    const { election } = this.ports;
    if (election.isServing || this.#takeoverTimer || election.servingTab.user !== this.ports.user().id) return;
    this.#send({ kind: "ask", tab: election.servingTab.tab, id: this.ports.newId(), again: true });
  }

  /** If this tab is the one named to serve, tells the others to take over. */
  leave(): void {
    const { isNamed, servingTab } = this.ports.election;
    if (isNamed) this.ports.emit({ kind: "bye", tab: servingTab.tab });
  }

  /** Sends a packet to every tab, this one included. The serving tab keeps its own requests to itself. */
  #send(packet: Packet): void {
    if (packet.kind !== "ask" || !this.ports.election.isServing) this.ports.emit(packet);
    this.receive(packet, this.ports.user());
  }

  #receiveAsk(ask: PacketOf<"ask">, sender: Asker): void {
    const { election, freshness } = this.ports;
    if (election.isServing) void this.#serve(ask, sender);
    else if (election.isNamed && freshness.isBehind) this.#turnAway(ask, sender);
    else if (ask.again && this.ports.user().isGM) {
      this.#takeoverTimer ??= setTimeout(() => {
        this.#trustServingTab();
        void election.takeOver();
      }, SILENCE_MS);
    }
  }

  /** No other tab has taken over from this one, which is behind. It asks them again. */
  #turnAway({ tab, id, again }: PacketOf<"ask">, user: Asker): void {
    // A repeated request may have been carried out before the drop, which only the next serving tab can say.
    if (!again) this.#send({ kind: "answer", tab, id, user: user.id, outcome: "gm-behind" });
    this.leave();
  }

  async #serve(ask: PacketOf<"ask">, user: Asker): Promise<void> {
    const { tab, id } = ask;
    if (ask.again) this.#send({ kind: "alive", tab });
    const queue = await this.queue;
    this.#answers ??= new Answers({ queue, store: this.ports.store });
    const outcome = await this.#answers.answer(ask, user);
    if (outcome && this.ports.election.isServing) this.#send({ kind: "answer", tab, id, user: user.id, outcome });
  }

  #receiveFromServingTab(packet: Packet): void {
    const { election, store } = this.ports;
    this.#trustServingTab();
    if (packet.kind === "answer" && packet.user === this.ports.user().id) this.requests.receive(packet);
    if (packet.kind === "bye" && !election.isNamed) void election.takeOver();
    const entry = packet.kind === "done" && this.#unsettled.delete(packet.id) && store.history.get(packet.id);
    if (entry) this.settled.fire(entry);
  }

  /** A serving tab that loaded a stale table does not know better, so a tab that does must take over to repair it. */
  #seeToRepair(): void {
    const { store, election } = this.ports;
    if (!store.needsRepair) return;
    setTimeout(() => {
      if (store.needsRepair && !election.isServing) void election.takeOver();
    }, SILENCE_MS);
  }

  #trustServingTab(): void {
    clearTimeout(this.#takeoverTimer);
    this.#takeoverTimer = undefined;
  }
}
