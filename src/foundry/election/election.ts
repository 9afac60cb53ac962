import * as v from "valibot";
import { num, str } from "../../rules/model/fields";
import { signal } from "../../util/signal";
import type { Freshness } from "./freshness";

/** Names the one tab that writes. Each takeover has a higher epoch than those its tab has seen. */
export const ServingTab = v.object({ tab: str, user: str, epoch: num });
export type ServingTab = v.InferOutput<typeof ServingTab>;

export const NOBODY: ServingTab = { tab: "", user: "", epoch: 0 };

interface ElectionPorts {
  tab: string;
  userId(): string;
  /** Whether a user is a connected GM who may write settings. */
  canServe(userId: string): boolean;
  /** The setting that holds the latest takeover. */
  read(): unknown;
  write(takeover: ServingTab): Promise<unknown>;
  freshness: Freshness;
}

/** Settles which GM's tab serves: the one whose takeover reached Foundry's server last. */
export class Election {
  /** Another tab, or this one, has taken over; or this one is back from a drop, and may have to serve again. */
  readonly changed = signal();
  #known: ServingTab | undefined;

  constructor(private readonly ports: ElectionPorts) {}

  get servingTab(): ServingTab {
    return (this.#known ??= this.#stored());
  }

  /** Whether the latest takeover is this tab's. */
  get isNamed(): boolean {
    return this.servingTab.tab === this.ports.tab;
  }

  get isServing(): boolean {
    return this.isNamed && this.ports.freshness.isCurrent;
  }

  /** Whether the user of the tab that took over last has left, or may no longer serve. */
  get isVacant(): boolean {
    return !this.ports.canServe(this.servingTab.user);
  }

  /** Call it when the setting changes, or with a takeover that this tab missed. */
  receiveTakeover(takeover = this.#stored()): void {
    // A slow takeover stands like any other, but must not make the writes of the tab that it deposes look newer.
    this.#known = { ...takeover, epoch: Math.max(takeover.epoch, this.servingTab.epoch) };
    this.changed.fire();
  }

  /** Takes over, if this tab may and has missed nothing. When two do so at once the later one stands. */
  async takeOver(): Promise<void> {
    const { ports } = this;
    if (!ports.canServe(ports.userId()) || !ports.freshness.isCurrent) return;
    await ports.write({ tab: ports.tab, user: ports.userId(), epoch: this.servingTab.epoch + 1 }).catch(console.error);
  }

  /** Call it when a user comes, goes or changes. */
  fillVacancy(): void {
    if (this.isVacant) void this.takeOver();
  }

  /** Call it once the page has loaded. A GM's newest tab serves: the one named before may be this tab, reloaded. */
  start(): void {
    this.ports.freshness.confirmed.on(() => {
      this.changed.fire();
      this.fillVacancy();
    });
    if (this.servingTab.user === this.ports.userId() || this.isVacant) void this.takeOver();
  }

  #stored(): ServingTab {
    const value = this.ports.read();
    return v.is(ServingTab, value) ? value : NOBODY;
  }
}
