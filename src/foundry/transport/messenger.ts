import * as v from "valibot";
import type { Entry } from "../../rules/model/entry";
import { signal } from "../../util/signal";
import { Answers } from "./answers";
import { Greeting, type Link, Packet, type PacketOf } from "./packets";
import type { Asker, Queue } from "../queue/queue";
import { Requests } from "./requests";
import { Witness } from "./witness";

/** A serving tab that shows no sign of life for this long, when it should, is taken to be gone. */
const SILENCE_MS = 1200;

/** Carries packets between this tab's requests, the serving tab's queue, and the module's socket. */
export class Messenger {
  #provideQueue?: (queue: Queue) => void;
  /** An entry has been paid for and applied. Fires on every client. */
  readonly entryFinished = signal<[Entry]>();
  readonly requests: Requests;
  readonly witness: Witness;
  /** Only a GM's tab has a queue. Whatever needs it before it has been loaded waits for it. */
  readonly queue = new Promise<Queue>((resolve) => (this.#provideQueue = resolve));
  readonly #answers = this.queue.then((queue) => new Answers(queue, this.link.store));
  /** The entries that this client has seen paid for, and not yet heard to be applied. */
  readonly #unfinished = new Set<string>();
  #takeoverTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly link: Link) {
    this.requests = new Requests(link, (ask) => this.#send(ask));
    this.witness = new Witness(link);
  }

  /** Has this tab follow the table, the election and its own connection from now on. */
  start(): void {
    const { store, election, freshness } = this.link;
    store.committed.on((entry) => entry && this.#unfinished.add(entry.id));
    store.wentStale.on(() => this.#seeToRepair());
    election.changed.on(() => {
      this.requests.repeatAll();
      this.#trustServingTab();
      this.#seeToRepair();
    });
    freshness.fellBehind.on(() => {
      this.requests.giveUpIfAlone();
      this.leave();
    });
  }

  /** Gives this tab the queue with which it answers requests whenever it serves. */
  serveWith(queue: Queue): void {
    queue.finished.on(({ id }) => this.#send({ kind: "done", tab: this.link.election.servingTab.tab, id }));
    this.#provideQueue?.(queue);
  }

  /** Takes a packet from the socket. The sender is who Foundry's server says it is; nothing in a packet is proof. */
  receive(packet: unknown, sender: Asker): void {
    if (v.is(Greeting, packet)) {
      this.witness.receive(packet, sender);
      // The page that has just been loaded may be a GM's, and able to take over.
      if (packet.kind === "here" && this.link.freshness.isBehind) this.leave();
    }
    const { tab, user } = this.link.election.servingTab;
    if (!v.is(Packet, packet) || packet.tab !== tab) return;
    if (packet.kind === "ask") this.#receiveAsk(packet, sender);
    else if (sender.id === user) this.#receiveFromServingTab(packet);
  }

  /** Call it when the connection is back. */
  comeBack(): void {
    this.witness.comeBack();
    this.requests.repeatAll();
  }

  /** Has a GM's other tabs take over if the serving one does not reply. It may have crashed without anyone leaving. */
  checkOnServingTab(): void {
    const { election } = this.link;
    if (election.isServing || this.#takeoverTimer || election.servingTab.user !== this.link.user().id) return;
    this.#send({ kind: "ask", tab: election.servingTab.tab, id: this.link.newId(), again: true });
  }

  /** If this tab is the one named to serve, tells the others to take over. */
  leave(): void {
    const { isNamed, servingTab } = this.link.election;
    if (isNamed) this.link.emit({ kind: "bye", tab: servingTab.tab });
  }

  /** Sends a packet to every tab, this one included. The serving tab keeps its own requests to itself. */
  #send(packet: Packet): void {
    if (packet.kind !== "ask" || !this.link.election.isServing) this.link.emit(packet);
    this.receive(packet, this.link.user());
  }

  #receiveAsk(ask: PacketOf<"ask">, sender: Asker): void {
    const { election, freshness } = this.link;
    if (election.isServing) void this.#serve(ask, sender);
    else if (election.isNamed && freshness.isBehind) this.#turnAway(ask, sender);
    else if (ask.again && this.link.user().isGM) {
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
    const outcome = await (await this.#answers).answer(ask, user);
    if (outcome && this.link.election.isServing) this.#send({ kind: "answer", tab, id, user: user.id, outcome });
  }

  #receiveFromServingTab(packet: Packet): void {
    const { election, store } = this.link;
    this.#trustServingTab();
    if (packet.kind === "answer" && packet.user === this.link.user().id) this.requests.receive(packet);
    if (packet.kind === "bye" && !election.isNamed) void election.takeOver();
    const entry = packet.kind === "done" && this.#unfinished.delete(packet.id) && store.history.get(packet.id);
    if (entry) this.entryFinished.fire(entry);
  }

  /** A serving tab that loaded a stale table does not know better, so a tab that does must take over to repair it. */
  #seeToRepair(): void {
    const { store, election } = this.link;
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
