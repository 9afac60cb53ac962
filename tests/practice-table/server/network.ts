/** The part of the server that a test controls: delays, faults, and the record of traffic. */
import type { Notice, Write } from "../shared/protocol";

export interface Peer {
  /** The user's name. */
  user: string;
  /** The page's `?tab=` parameter. */
  tab: string;
}

export interface WriteRecord extends Peer, Write {
  bytes: number;
  /** Why the server refused it. */
  error?: string;
}

export interface EmitRecord extends Peer {
  channel: string;
  payload: unknown;
  bytes: number;
  /** How many times it was relayed: 0 when dropped, 2 when duplicated. */
  copies: number;
}

/** Milliseconds each way (`up` is client to server), plus up to `jitter` more, for every peer that matches. */
export interface Latency extends Partial<Peer> {
  up?: number;
  down?: number;
  jitter?: number;
}

/**
 * A connection that loses every packet for a while. Nothing is repeated afterwards. The page's socket always says
 * `disconnect` and then `connect`, and sends on reconnecting whatever it was given in between.
 */
export interface Drop {
  /**
   * When it says `disconnect`. With `late`, that is just before it reconnects, and all that it sent until then is lost.
   * With `on sending`, as after sleep, it is just after the page next gives it something, which it keeps.
   */
  notice?: Notice;
  /** The others see the user leave and return. By default they do. */
  absent?: boolean;
}

export interface Cut extends Partial<Peer> {
  /** `before` loses the write; `after` applies it for everyone else, and the writer never hears. */
  when: "before" | "after";
  /** Counted from now, among the writes that match. */
  nth?: number;
  match?: (write: Write) => boolean;
  /** Drops the connection until `reconnect`, in place of closing it for good. */
  drop?: Drop;
}

type Direction = "up" | "down";
type EmitMatch = (emit: EmitRecord) => boolean;

export const isPeer = (filter: Partial<Peer>, peer: Peer): boolean =>
  (filter.user ?? peer.user) === peer.user && (filter.tab ?? peer.tab) === peer.tab;

export class Network {
  readonly writes: WriteRecord[] = [];
  readonly emits: EmitRecord[] = [];
  /** The bytes that the server has sent to each tab. */
  readonly bytesSent = new Map<string, number>();
  /** The bits a second that all that the server sends must share, as on a home connection. */
  uplink = Infinity;
  #uplinkFreeAt = 0;
  /** Packets being held back by latency. */
  inFlight = 0;
  /** Rises with every packet that a client sends. */
  activity = 0;
  #latencies: Latency[] = [];
  readonly #faults: { match: EmitMatch; copies: number; times: number }[] = [];
  readonly #stalls = new Set<Partial<Peer> & { direction: Direction; over: Promise<void> }>();
  readonly #cuts: (Cut & { nth: number; done: () => void })[] = [];

  /** The latest matching rule wins. With no argument, removes every rule. */
  setLatency(latency?: Latency): void {
    this.#latencies = latency ? [latency, ...this.#latencies] : [];
  }

  dropEmit(match: EmitMatch = () => true, times = 1): void {
    this.#faults.push({ match, copies: 0, times });
  }

  duplicateEmit(match: EmitMatch = () => true, times = 1): void {
    this.#faults.push({ match, copies: 2, times });
  }

  /** Holds back one direction of a connection, losing nothing, until the function that it returns is called. */
  stall(peer: Partial<Peer>, direction: Direction): () => void {
    let release = (): void => undefined;
    const stall = { ...peer, direction, over: new Promise<void>((resolve) => (release = resolve)) };
    this.#stalls.add(stall);
    return () => {
      this.#stalls.delete(stall);
      release();
    };
  }

  /** Resolves once the connection has been cut. */
  cutAtWrite(cut: Cut): Promise<void> {
    return new Promise((done) => this.#cuts.push({ ...cut, nth: cut.nth ?? 1, done }));
  }

  clearLog(): void {
    this.writes.length = this.emits.length = 0;
    this.bytesSent.clear();
  }

  /** Records an emit, and says how many times to relay it. */
  admitEmit(emit: EmitRecord): number {
    const fault = this.#faults.find(({ match, times }) => times > 0 && match(emit));
    if (fault) fault.times--;
    this.emits.push({ ...emit, copies: fault?.copies ?? 1 });
    return fault?.copies ?? 1;
  }

  /** Counts a write against the planned cuts, and says whether one falls here. */
  cutFor(peer: Peer, write: Write): Cut | undefined {
    const [due] = this.#cuts.filter((cut) => isPeer(cut, peer) && (cut.match?.(write) ?? true) && --cut.nth === 0);
    due?.done();
    return due;
  }

  /** Counts bytes that the server sends, and says in how many milliseconds the last of them has left it. */
  #transmit({ tab }: Peer, bytes: number): number {
    if (!bytes) return 0;
    this.bytesSent.set(tab, (this.bytesSent.get(tab) ?? 0) + bytes);
    const now = performance.now();
    this.#uplinkFreeAt = Math.max(now, this.#uplinkFreeAt) + (bytes * 8000) / this.uplink;
    return this.#uplinkFreeAt - now;
  }

  /** One direction of one connection. However the delays vary, packets stay in order. */
  lane(peer: Peer, direction: Direction): (deliver: () => void, bytes?: number) => void {
    let tail = Promise.resolve();
    return (deliver, bytes = 0) => {
      const rule = this.#latencies.find((latency) => isPeer(latency, peer));
      const delay = this.#transmit(peer, bytes) + (rule?.[direction] ?? 0) + Math.random() * (rule?.jitter ?? 0);
      const due = delay ? new Promise((resolve) => setTimeout(resolve, delay).unref()) : undefined;
      const stall = [...this.#stalls].find((held) => held.direction === direction && isPeer(held, peer));
      this.inFlight++;
      tail = Promise.all([tail, due, stall?.over]).then(() => {
        this.inFlight--;
        deliver();
      });
    };
  }
}
