import { signal } from "../../util/signal";

/** The uuids of the documents that a decision rests on. The table and the combats always count, and are not listed. */
export type Subjects = readonly string[];

/** How a tab compares what it holds with what others hold. */
export interface Comparison {
  isConnected(): boolean;
  /** A short text that is the same on every tab that holds the same data. */
  fingerprint(subjects: Subjects): string;
  /** Reads the data from Foundry's server, and says whether this tab holds the same. */
  matchesServer(subjects: Subjects): Promise<boolean>;
}

/**
 * Whether this tab has all that it should. Foundry replays nothing that a client missed, and a client does not always
 * know that it missed anything. One that is found to be behind stays so until its page is loaded again.
 */
export class Freshness {
  /** This tab has been found to be behind. Fires once. */
  readonly fellBehind = signal();
  isBehind = false;
  /** The connection has been lost at some time since the page was loaded. */
  hasDropped = false;
  #isDoubting = false;

  constructor(private readonly comparison: Comparison) {}

  /** A write made while disconnected would be held back, and sent when it is long out of date. */
  get mayWrite(): boolean {
    return !this.isBehind && this.comparison.isConnected();
  }

  fingerprint(subjects: Subjects): string {
    return this.comparison.fingerprint(subjects);
  }

  fallBehind(): void {
    if (this.isBehind) return;
    this.isBehind = true;
    this.fellBehind.fire();
  }

  /** Asks the server whether this tab is up to date, which takes a round trip. */
  async confirm(subjects: Subjects = []): Promise<boolean> {
    // A write that crosses the reply can make the two differ for a moment, so it takes two looks to be behind.
    const matches = this.isBehind || (await this.#look(subjects)) || (await this.#look(subjects));
    if (!matches) this.fallBehind();
    return !this.isBehind;
  }

  /** Confirms in the background, because something looks wrong. */
  doubt(subjects: Subjects = []): void {
    if (this.#isDoubting) return;
    this.#isDoubting = true;
    // Timed, and not ended by the reply, since the reply may be lost too.
    setTimeout(() => (this.#isDoubting = false), 1000);
    void this.confirm(subjects);
  }

  /** Where the server refuses to answer, only a tab that never lost its connection is trusted. */
  #look(subjects: Subjects): Promise<boolean> {
    return this.comparison.matchesServer(subjects).catch((error: unknown) => {
      console.warn(error);
      return !this.hasDropped;
    });
  }
}
