import * as v from "valibot";
import { num, str } from "../../rules/model/fields";
import { signal } from "../../util/signal";
import type { Freshness } from "./freshness";

/** A claim to be the one tab that writes. Each claim has a higher epoch than those its tab has seen. */
export const ServingTab = v.object({ tab: str, user: str, epoch: num });
export type ServingTab = v.InferOutput<typeof ServingTab>;

const NOBODY: ServingTab = { tab: "", user: "", epoch: 0 };

interface ElectionPorts {
  tab: string;
  userId(): string;
  /** Whether a user is a connected GM who may write settings. */
  canServe(userId: string): boolean;
  /** The setting that holds the latest claim. */
  read(): unknown;
  write(claim: ServingTab): Promise<unknown>;
  freshness: Freshness;
}

/** Settles which GM's tab serves: the one whose claim reached Foundry's server last. */
export class Election {
  /** Another tab, or this one, has taken over. */
  readonly changed = signal();
  /** This tab should serve, but cannot, because it is behind. */
  readonly neededButBehind = signal();
  #known: ServingTab | undefined;

  constructor(private readonly ports: ElectionPorts) {
    ports.freshness.fellBehind.on(() => {
      if (this.isNamed) this.neededButBehind.fire();
    });
  }

  get servingTab(): ServingTab {
    return (this.#known ??= this.#stored());
  }

  /** Whether the latest claim is this tab's. */
  get isNamed(): boolean {
    return this.servingTab.tab === this.ports.tab;
  }

  get isServing(): boolean {
    return this.isNamed && !this.ports.freshness.isBehind;
  }

  /** Call it when the setting changes. */
  receiveTakeover(): void {
    const claim = this.#stored();
    // A slow claim stands like any other, but must not make the writes of the tab that it deposes look newer.
    this.#known = { ...claim, epoch: Math.max(claim.epoch, this.servingTab.epoch) };
    this.changed.fire();
  }

  /** Takes over, if this tab may and is up to date. When two claim at once the later one stands. */
  async takeOver(): Promise<void> {
    if (!this.#isEligible()) return;
    const deposed = this.servingTab;
    if (!(await this.ports.freshness.confirm())) this.neededButBehind.fire();
    else if (this.servingTab === deposed) await this.#writeClaim();
  }

  /** Call it when a user comes, goes or changes. */
  fillVacancy(): void {
    if (!this.ports.canServe(this.servingTab.user)) void this.takeOver();
  }

  /** Call it once the page has loaded. A GM's newest tab serves: the one named before may be this tab, reloaded. */
  start(): void {
    const { user } = this.servingTab;
    if (this.#isEligible() && (user === this.ports.userId() || !this.ports.canServe(user))) void this.#writeClaim();
  }

  #isEligible(): boolean {
    return this.ports.canServe(this.ports.userId());
  }

  #stored(): ServingTab {
    const value = this.ports.read();
    return v.is(ServingTab, value) ? value : NOBODY;
  }

  async #writeClaim(): Promise<void> {
    const { ports } = this;
    if (!ports.freshness.mayWrite) return;
    await ports.write({ tab: ports.tab, user: ports.userId(), epoch: this.servingTab.epoch + 1 }).catch(console.error);
  }
}
