import { LIMITS } from "../../rules/model/fields";
import type { TableStore } from "../storage/table-store";
import type { Freshness } from "../election/freshness";
import { type PacketOf, parseCommand } from "./packets";
import type { Asker, JobOutcome, Queue } from "../queue/queue";
import { subjectsOf } from "../queue/subjects";

/** How many answers are kept for requests that come again. */
const ANSWERS_KEPT = 500;

interface Reply {
  outcome: JobOutcome | `invalid:${string}`;
  /** The asker's data was not the same as this tab's. */
  differed?: boolean;
}

/** The serving tab's side of a request: it checks what was asked, and hands it to the queue. */
export class Answers {
  readonly #replies = new Map<string, Promise<Reply>>();
  /** When each player's requests of the last second came. */
  readonly #times = new Map<string, number[]>();

  constructor(private readonly ports: { queue: Queue; store: TableStore; freshness: Freshness }) {}

  /** Answers a request, with the same answer however often it comes. */
  async answer(ask: PacketOf<"ask">, user: Asker): Promise<Reply> {
    const key = [user.id, ask.id].join();
    const earlier = this.#replies.get(key);
    if (earlier) this.#doubt(ask);
    const pending = earlier ?? this.#handle(ask, user);
    this.#replies.set(key, pending);
    const [oldest = ""] = this.#replies.keys();
    if (this.#replies.size > ANSWERS_KEPT) this.#replies.delete(oldest);
    const reply = await pending;
    if (!reply.outcome) this.#replies.delete(key);
    return reply;
  }

  async #handle({ id, command: raw, seen, again }: PacketOf<"ask">, user: Asker): Promise<Reply> {
    const { queue, store, freshness } = this.ports;
    // A repeated request may have been carried out by another tab, so it is never turned away for speed alone.
    if (this.#isTooFast(user) && !(again && store.history.get(id))) return { outcome: "rate-limited" };
    if (raw === undefined) return { outcome: await queue.outcomeOf(id, user) };
    const command = parseCommand(raw);
    if (typeof command === "string") return { outcome: command };
    const witnessed = seen !== undefined && seen === freshness.fingerprint(subjectsOf(command, store.history));
    const outcome = await queue.submit({ command, id, user }, witnessed);
    return seen === undefined || witnessed ? { outcome } : { outcome, differed: true };
  }

  /** A request that comes again may be waiting for a write whose reply this tab has missed. */
  #doubt({ command: raw }: PacketOf<"ask">): void {
    const command = parseCommand(raw);
    this.ports.freshness.doubt(typeof command === "string" ? [] : subjectsOf(command, this.ports.store.history));
  }

  #isTooFast({ id, isGM }: Asker): boolean {
    if (isGM) return false;
    const now = Date.now();
    const recent = (this.#times.get(id) ?? []).filter((time) => now - time < 1000);
    const isOver = recent.length >= LIMITS.requestsPerSecond;
    this.#times.set(id, isOver ? recent : [...recent, now]);
    return isOver;
  }
}
