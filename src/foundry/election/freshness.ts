import { signal } from "../../util/signal";

/** How many changes a tab remembers having heard. */
const CHANGES_KEPT = 200;
/** How long a tab that has reconnected waits for another to say what it missed. */
const WITNESS_MS = 5000;

/**
 * Whether this tab has heard of every change. A connection loses nothing while it lasts, and Foundry does not repeat
 * what was sent while it was down. So after a drop a tab is `unsure`, until one that stayed connected tells it what has
 * changed. If it missed any of that, or nobody can tell it, it is `behind` until its page is loaded again.
 */
export class Freshness {
  /** The connection has been lost. */
  readonly dropped = signal();
  /** The drop turned out to have cost nothing. */
  readonly confirmed = signal();
  /** Fires once. */
  readonly fellBehind = signal();
  #state: "current" | "unsure" | "behind" = "current";
  /** The names of the latest changes, oldest first. Every tab hears the same changes in the same order. */
  readonly #heard: string[] = [];
  #lastBeforeDrop: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Only a tab that is current may write. */
  get isCurrent(): boolean {
    return this.#state === "current";
  }

  get isBehind(): boolean {
    return this.#state === "behind";
  }

  /** The latest change that this tab is sure to have heard with no gap before it. */
  get lastHeard(): string | undefined {
    return this.isCurrent ? this.#heard.at(-1) : this.#lastBeforeDrop;
  }

  /** Notes a change, under a name that is the same on every tab. */
  hear(change: string): void {
    // One document can be changed twice in a millisecond.
    if (this.#heard.includes(change)) this.hear(`${change}+`);
    else if (this.#heard.push(change) > CHANGES_KEPT) this.#heard.shift();
  }

  /** All that has changed since a change, if this tab can vouch for that. */
  changesSince(change: string | undefined): string[] | undefined {
    const place = change && this.isCurrent ? this.#heard.indexOf(change) : -1;
    return place < 0 ? undefined : this.#heard.slice(place + 1);
  }

  hasHeard(changes: string[]): boolean {
    return changes.every((change) => this.#heard.includes(change));
  }

  /** Call it when the connection is lost. */
  drop(): void {
    clearTimeout(this.#timer);
    if (!this.isCurrent) return;
    this.#lastBeforeDrop = this.lastHeard;
    this.#state = "unsure";
    this.dropped.fire();
  }

  /** Call it when the connection is back. */
  awaitWitness(): void {
    this.drop();
    this.#timer = setTimeout(() => this.fallBehind(), WITNESS_MS);
  }

  confirm(): void {
    if (this.#state !== "unsure") return;
    clearTimeout(this.#timer);
    this.#state = "current";
    this.confirmed.fire();
  }

  fallBehind(): void {
    if (this.isBehind) return;
    this.#state = "behind";
    this.fellBehind.fire();
  }
}
