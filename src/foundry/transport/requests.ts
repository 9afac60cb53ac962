import type { Command } from "../../rules/commands";
import { signal } from "../../util/signal";
import type { TableStore } from "../storage/table-store";
import type { Election } from "../election/election";
import type { Freshness, Subjects } from "../election/freshness";
import { type PacketOf, parseCommand } from "./packets";
import type { Denial } from "../queue/queue";
import { subjectsOf } from "../queue/subjects";

/** Every reason why a request may not go through. What follows `invalid:` names the input at fault. */
export type Why = Denial | "no-gm" | "gm-permission" | "timeout" | "behind" | `invalid:${string}`;

export interface Answer {
  id: string;
  outcome: "ok" | Why;
}

export interface RequestPorts {
  store: TableStore;
  election: Election;
  freshness: Freshness;
  send(ask: PacketOf<"ask">): void;
  newId(): string;
  /** Why nobody can serve, if nobody can. */
  vacancy(): "no-gm" | "gm-permission" | undefined;
}

interface Pending {
  id: string;
  command: Command;
  subjects: Subjects;
  /** The caller has been told `timeout`. From then on the request must not start, so only its outcome is asked for. */
  timedOut: boolean;
  /** It has been refused, and this tab is still making sure of the reason. Another tab must not start it meanwhile. */
  refused?: boolean;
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

  constructor(private readonly ports: RequestPorts) {
    ports.election.changed.on(() => this.repeatAll());
    ports.freshness.fellBehind.on(() => {
      for (const pending of this.#pending.values()) this.#settle(pending, "behind");
    });
  }

  /**
   * Asks the serving tab to carry out a command. The request is repeated, under the same id, until some tab answers.
   * If none has within the time limit the outcome is `timeout`, and the true one follows through `lateAnswer`.
   */
  request(raw: unknown): Promise<Answer> {
    const { ports } = this;
    const id = ports.newId();
    const command = parseCommand(raw);
    if (typeof command === "string") return Promise.resolve({ id, outcome: command });
    const refusal = ports.freshness.isBehind ? "behind" : ports.vacancy();
    // This tab may only have missed a GM's arrival.
    if (refusal === "no-gm") ports.freshness.doubt();
    if (refusal) return Promise.resolve({ id, outcome: refusal });
    return new Promise((resolve) => {
      const subjects = subjectsOf(command, ports.store.history);
      const pending: Pending = { id, command, subjects, timedOut: false, resolve };
      this.#pending.set(id, pending);
      pending.limitTimer = setTimeout(() => this.#timeOut(pending), TIMEOUT_MS);
      this.#repeatAfter(pending, REPEAT_MS);
      this.#ask(pending, false);
    });
  }

  repeatAll(): void {
    for (const pending of [...this.#pending.values()]) this.#ask(pending, true);
  }

  /** Takes the serving tab's answer to one of this user's requests. */
  async receive({ id, user, outcome, differed }: PacketOf<"answer">): Promise<void> {
    const { store, freshness } = this.ports;
    const pending = this.#pending.get(id);
    if (!pending) return;
    // A refusal may be due to something that this tab has missed, and then that is the reason to give.
    pending.refused = outcome !== "ok";
    if (differed && pending.refused) await freshness.confirm(pending.subjects);
    // A refusal can be overtaken: by a slow write of that same tab, or by another tab that served meanwhile.
    const isInLedger = store.history.get(id)?.user === user;
    this.#settle(pending, isInLedger && outcome !== "stuck" ? "ok" : (outcome as Answer["outcome"]));
    if (outcome === "ok" && (differed || !isInLedger)) freshness.doubt(pending.subjects);
  }

  #ask({ id, command, subjects, timedOut, refused }: Pending, again: boolean): void {
    const { election, freshness } = this.ports;
    // While there is no connection it would be held back, and might start long after the caller gave up.
    if (!freshness.mayWrite) return;
    const asked =
      timedOut || refused ? {} : { command, seen: election.isServing ? undefined : freshness.fingerprint(subjects) };
    this.ports.send({ kind: "ask", tab: election.servingTab.tab, id, again, ...asked });
  }

  #repeatAfter(pending: Pending, delay: number): void {
    pending.repeatTimer = setTimeout(() => {
      this.#repeatAfter(pending, Math.min(delay * 1.5, LONGEST_REPEAT_MS));
      // This tab may have missed a takeover, and so be asking the wrong one.
      this.ports.freshness.doubt(pending.subjects);
      this.#ask(pending, true);
    }, delay);
  }

  #timeOut(pending: Pending): void {
    pending.timedOut = true;
    pending.resolve({ id: pending.id, outcome: "timeout" });
    this.#ask(pending, true);
  }

  #settle(pending: Pending, outcome: Answer["outcome"]): void {
    const { id, timedOut, repeatTimer, limitTimer } = pending;
    if (!this.#pending.delete(id)) return;
    clearTimeout(repeatTimer);
    clearTimeout(limitTimer);
    if (!timedOut) pending.resolve({ id, outcome });
    else if (outcome !== "behind") this.lateAnswer.fire({ id, outcome });
  }
}
