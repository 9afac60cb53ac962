import type { Command } from "../../rules/decide";
import { signal } from "../../util/signal";
import type { Link, PacketOf } from "./packets";
import type { Denial } from "../queue/queue";

/** Every reason why a request may not go through. What follows `invalid:` names the input at fault. */
export type Why = Denial | "no-gm" | "gm-permission" | "timeout" | "behind" | "gm-behind" | `invalid:${string}`;

export interface Answer {
  id: string;
  outcome: "ok" | Why;
}

interface Pending {
  id: string;
  command: Command;
  /** The caller has been told `timeout`. From then on the request must not start, so only its outcome is asked for. */
  timedOut: boolean;
  resolve(answer: Answer): void;
  repeatTimer?: ReturnType<typeof setTimeout>;
  limitTimer?: ReturnType<typeof setTimeout>;
}

/** An unanswered request is sent again after this long, and then at growing intervals. */
const REPEAT_MS = 1500;
const LONGEST_REPEAT_MS = 30_000;
const TIMEOUT_MS = 10_000;

/** The requests of this tab, from the click to the answer. */
export class Requests {
  /** The outcome of a request that had timed out is now known. */
  readonly lateAnswer = signal<[Answer]>();
  readonly #pending = new Map<string, Pending>();

  constructor(
    private readonly link: Link,
    private readonly send: (ask: PacketOf<"ask">) => void,
  ) {}

  /**
   * Asks the serving tab to carry out a command. The request is repeated, under the same id, until some tab answers.
   * If none has within the time limit the outcome is `timeout`, and the true one follows through `lateAnswer`.
   */
  request(command: Command): Promise<Answer> {
    const id = this.link.newId();
    const refusal = this.#hasNobodyToAsk() ? "behind" : this.link.vacancy();
    if (refusal) return Promise.resolve({ id, outcome: refusal });
    return new Promise((resolve) => {
      const pending: Pending = { id, command, timedOut: false, resolve };
      this.#pending.set(id, pending);
      pending.limitTimer = setTimeout(() => this.#timeOut(pending), TIMEOUT_MS);
      this.#repeatAfter(pending, REPEAT_MS);
      this.#ask(pending, false);
    });
  }

  repeatAll(): void {
    for (const pending of [...this.#pending.values()]) this.#ask(pending, true);
  }

  /** Call it when this tab has fallen behind. */
  giveUpIfAlone(): void {
    if (this.#hasNobodyToAsk()) for (const pending of this.#pending.values()) this.#end(pending, "behind");
  }

  /** Takes the serving tab's answer to one of this user's requests. */
  receive({ id, user, outcome }: PacketOf<"answer">): void {
    const pending = this.#pending.get(id);
    // A refusal can be overtaken: by a slow write of that same tab, or by another tab that served meanwhile.
    const isInLedger = this.link.store.history.get(id)?.user === user;
    if (pending) this.#end(pending, isInLedger && outcome !== "stuck" ? "ok" : (outcome as Answer["outcome"]));
  }

  /** A tab that is behind may still ask, since the serving tab decides on its own data. It must know of one, though. */
  #hasNobodyToAsk(): boolean {
    const { election, freshness } = this.link;
    return freshness.isBehind && (election.isNamed || election.isVacant);
  }

  #ask({ id, command, timedOut }: Pending, again: boolean): void {
    this.send({ kind: "ask", tab: this.link.election.servingTab.tab, id, again, ...(!timedOut && { command }) });
  }

  #repeatAfter(pending: Pending, delay: number): void {
    pending.repeatTimer = setTimeout(() => {
      this.#repeatAfter(pending, Math.min(delay * 1.5, LONGEST_REPEAT_MS));
      this.#ask(pending, true);
    }, delay);
  }

  #timeOut(pending: Pending): void {
    pending.timedOut = true;
    pending.resolve({ id: pending.id, outcome: "timeout" });
    this.#ask(pending, true);
  }

  #end(pending: Pending, outcome: Answer["outcome"]): void {
    const { id, timedOut, repeatTimer, limitTimer } = pending;
    if (!this.#pending.delete(id)) return;
    clearTimeout(repeatTimer);
    clearTimeout(limitTimer);
    if (!timedOut) pending.resolve({ id, outcome });
    else if (outcome !== "behind") this.lateAnswer.fire({ id, outcome });
  }
}
