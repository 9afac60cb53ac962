/** Foundry's server in memory, on Vitest's fake clock: it orders writes, relays packets, and repeats nothing. */
import { type Game, seeded, stored } from "../../rules/game";
import { MemoryTab } from "./memory-tab";
import { applyUpdate, type Records, recordsOf, type Update } from "./records";

export type Notice = "at once" | "late";

/** One direction of a connection. Its packets stay in order, however long each takes. */
export class Lane {
  readonly #packets: (() => void)[] = [];
  #due = 0;
  #isStalled = false;

  constructor(readonly delay: () => number) {}

  send(deliver: () => void) {
    this.#packets.push(deliver);
    setTimeout(() => {
      this.#due++;
      this.#next();
    }, this.delay());
  }

  /** Holds packets back, losing none, until the function that it returns is called. */
  stall() {
    this.#isStalled = true;
    return () => {
      this.#isStalled = false;
      this.#next();
    };
  }

  /** Each packet gets a task of its own, as it does in a browser. */
  #next() {
    if (this.#isStalled || !this.#due) return;
    this.#due--;
    this.#packets.shift()!();
    if (this.#due) setTimeout(() => this.#next());
  }
}

export class MemoryServer {
  readonly records: Records;
  readonly tabs = new Set<MemoryTab>();
  /** Every write that has arrived. */
  readonly writes: { tab: MemoryTab; update: Update }[] = [];
  /** Called around each write. Returning true from `before` loses it. */
  onWrite?: (tab: MemoryTab, update: Update, when: "before" | "after") => boolean | void;
  readonly random: () => number;
  #serial = 0;

  /** Starts with the game as it stands. Packets take 10 ms each way, and up to `jitter` more. */
  constructor(
    readonly game: Game,
    readonly jitter = 0,
    seed = 1,
  ) {
    this.random = seeded(seed);
    this.records = recordsOf(game.documents);
    const by = { tab: "", user: "", epoch: 0 };
    this.records.set("table", { rev: 1, by, book: "book", table: game.table, ledger: [] });
    for (const entry of game.ledger) this.records.set(`entry book ${entry.id}`, entry);
  }

  newId = () => `id${String(++this.#serial).padStart(14, "0")}`;
  newLane = () => new Lane(() => 10 + this.random() * this.jitter);

  /** The tab that the latest takeover names. */
  get serving() {
    return [...this.tabs].find(({ id }) => id === this.records.get("server")?.tab);
  }

  get activeUsers() {
    return new Set([...this.tabs].filter(({ link }) => link !== "down").map(({ user }) => user.id));
  }

  /** Users whose names begin with "gm" are GMs. */
  join(user: string) {
    const tab = new MemoryTab(this, user);
    this.#changePresence(() => this.tabs.add(tab));
    tab.start();
    return tab;
  }

  /** The tab is gone without a word. */
  close(tab: MemoryTab) {
    this.#changePresence(() => {
      tab.link = "closed";
      this.tabs.delete(tab);
    });
  }

  reload(tab: MemoryTab) {
    this.close(tab);
    return (tab.reloadedAs = this.join(tab.user.id));
  }

  /** With `late`, nobody finds out until the tab is about to reconnect, and all that it sends meanwhile is lost. */
  drop(tab: MemoryTab, notice: Notice) {
    tab.connection++;
    this.#changePresence(() => (tab.link = notice === "late" ? "dead" : "down"));
    if (notice === "at once") tab.freshness.drop();
  }

  reconnect(tab: MemoryTab) {
    if (tab.link === "closed" || tab.link === "up") return;
    tab.freshness.drop();
    this.#changePresence(() => (tab.link = "up"));
    tab.messenger.comeBack();
  }

  /** Resolves when the writer hears of its own write, and so never if that is lost. */
  write(tab: MemoryTab, given: Update, asModule = true) {
    const update = stored(given);
    return new Promise<void>((resolve) => {
      this.#receive(tab, () => {
        if (this.onWrite?.(tab, update, "before")) return;
        applyUpdate(this.records, update);
        const time = Date.now();
        this.writes.push({ tab, update });
        this.onWrite?.(tab, update, "after");
        for (const other of this.tabs) {
          this.#deliver(other, () => {
            other.onUpdate(update, time, asModule ? tab.id : undefined);
            if (other === tab) resolve();
          });
        }
      });
    });
  }

  emit(tab: MemoryTab, given: unknown, recipients?: string[], onSent?: () => void) {
    const packet = stored(given);
    this.#receive(tab, () => {
      const others = [...this.tabs].filter((other) => recipients?.includes(other.user.id) ?? other !== tab);
      for (const other of others) this.#deliver(other, () => other.messenger.receive(packet, tab.user));
      if (onSent) this.#deliver(tab, onSent);
    });
  }

  #receive(tab: MemoryTab, handle: () => void) {
    this.#carry(tab, tab.up, handle);
  }

  #deliver(tab: MemoryTab, handle: () => void) {
    this.#carry(tab, tab.down, handle);
  }

  /** A packet is lost with the connection that it was sent on. */
  #carry(tab: MemoryTab, lane: Lane, handle: () => void) {
    const { connection } = tab;
    if (tab.link === "up") lane.send(() => tab.link === "up" && tab.connection === connection && handle());
  }

  #changePresence(change: () => unknown) {
    const before = this.activeUsers;
    change();
    const after = this.activeUsers;
    for (const user of new Set([...before, ...after])) {
      if (before.has(user) === after.has(user)) continue;
      const others = [...this.tabs].filter((tab) => tab.user.id !== user);
      for (const tab of others) this.#deliver(tab, () => tab.onPresence(user, after.has(user)));
    }
  }
}
