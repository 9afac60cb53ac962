import type { Asker } from "../queue/queue";
import type { Greeting, Link } from "./packets";

/** Asks the other tabs what this one missed while its connection was down, and tells them the same when they ask. */
export class Witness {
  /** The id of the question that this tab asked when it last came back. */
  #question: string | undefined;

  constructor(private readonly link: Link) {}

  /** Call it once the page has loaded. Its arrival counts as a change, so all tabs have one in common to count from. */
  arrive(): void {
    const id = this.link.newId();
    this.link.emit({ kind: "here", id }, undefined, () => this.link.freshness.hear(id));
  }

  /** Call it when the connection is back. */
  comeBack(): void {
    const { freshness } = this.link;
    freshness.awaitWitness();
    this.#question = this.link.newId();
    this.link.emit({ kind: "back", id: this.#question, since: freshness.lastHeard });
  }

  receive(packet: Greeting, sender: Asker): void {
    if (packet.kind === "here") this.link.freshness.hear(packet.id);
    else if (packet.kind === "back") this.#tell(packet, sender);
    else if (packet.id === this.#question) this.#weigh(packet, sender);
  }

  #tell({ id, since }: Greeting & { kind: "back" }, asker: Asker): void {
    const { link } = this;
    if (!link.freshness.isCurrent) return;
    const changes = link.freshness.changesSince(since);
    const { servingTab } = link.election;
    link.emit({ kind: "news", id, changes, servingTab, gmsOnline: link.gmsOnline() }, [asker.id]);
  }

  /** One reply is enough to play on. Any later one that names a missed change still counts. */
  #weigh({ changes, servingTab, gmsOnline }: Greeting & { kind: "news" }, sender: Asker): void {
    const { election, freshness } = this.link;
    // Only a GM's word is taken for who serves.
    if (sender.isGM && servingTab.epoch > election.servingTab.epoch) election.receiveTakeover(servingTab);
    const missedGm = gmsOnline.some((id) => !this.link.gmsOnline().includes(id));
    if (missedGm || (changes && !freshness.hasHeard(changes))) freshness.fallBehind();
    else if (changes && servingTab.tab === election.servingTab.tab) freshness.confirm();
  }
}
