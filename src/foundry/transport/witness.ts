import * as v from "valibot";
import type { Election } from "../election/election";
import type { Freshness } from "../election/freshness";
import type { Asker } from "../queue/queue";
import { Greeting } from "./packets";

interface WitnessPorts {
  election: Election;
  freshness: Freshness;
  newId(): string;
  /** The ids of the GMs whom this tab takes to be connected. */
  gmsOnline(): string[];
  /** Sends to the other tabs, or to those of some users. Calls back when Foundry's server has passed it on. */
  emit(greeting: Greeting, recipients?: string[], onSent?: () => void): void;
}

/** Asks the other tabs what this one missed while its connection was down, and tells them the same when they ask. */
export class Witness {
  /** The id of the question that this tab asked when it last came back. */
  #question: string | undefined;

  constructor(private readonly ports: WitnessPorts) {}

  /** Call it once the page has loaded. Its arrival counts as a change, so all tabs have one in common to count from. */
  arrive(): void {
    const id = this.ports.newId();
    this.ports.emit({ kind: "here", id }, undefined, () => this.ports.freshness.hear(id));
  }

  /** Call it when the connection is back. */
  comeBack(): void {
    const { freshness } = this.ports;
    freshness.awaitWitness();
    this.#question = this.ports.newId();
    this.ports.emit({ kind: "back", id: this.#question, since: freshness.lastHeard });
  }

  /** Takes a packet from the socket. */
  receive(packet: unknown, sender: Asker): void {
    if (!v.is(Greeting, packet)) return;
    if (packet.kind === "here") this.ports.freshness.hear(packet.id);
    else if (packet.kind === "back") this.#tell(packet, sender);
    else if (packet.id === this.#question) this.#weigh(packet, sender);
  }

  #tell({ id, since }: Greeting & { kind: "back" }, asker: Asker): void {
    const { ports } = this;
    if (!ports.freshness.isCurrent) return;
    const changes = ports.freshness.changesSince(since);
    const { servingTab } = ports.election;
    ports.emit({ kind: "news", id, changes, servingTab, gmsOnline: ports.gmsOnline() }, [asker.id]);
  }

  /** One reply is enough to play on. Any later one that names a missed change still counts. */
  #weigh({ changes, servingTab, gmsOnline }: Greeting & { kind: "news" }, sender: Asker): void {
    const { election, freshness } = this.ports;
    // Only a GM's word is taken for who serves.
    if (sender.isGM && servingTab.epoch > election.servingTab.epoch) election.receiveTakeover(servingTab);
    const missedGm = gmsOnline.some((id) => !this.ports.gmsOnline().includes(id));
    if (missedGm || (changes && !freshness.hasHeard(changes))) freshness.fallBehind();
    else if (changes && servingTab.tab === election.servingTab.tab) freshness.confirm();
  }
}
