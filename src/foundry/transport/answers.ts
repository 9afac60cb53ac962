import { LIMITS } from "../../rules/model/fields";
import type { TableStore } from "../storage/table-store";
import type { PacketOf } from "./packets";
import type { Asker, JobOutcome, Queue } from "../queue/queue";

/** How many answers are kept for requests that come again. */
const ANSWERS_KEPT = 500;

type Reply = JobOutcome | `invalid:${string}`;

/** The serving tab's side of a request: it checks what was asked, and hands it to the queue. */
export class Answers {
  readonly #replies = new Map<string, Promise<Reply>>();
  /** When each player's requests of the last second came. */
  readonly #times = new Map<string, number[]>();

  constructor(
    private readonly queue: Queue,
    private readonly store: TableStore,
  ) {}

  /** Answers a request, with the same answer however often it comes. */
  async answer(ask: PacketOf<"ask">, user: Asker): Promise<Reply> {
    const key = [user.id, ask.id].join();
    const pending = this.#replies.get(key) ?? this.#handle(ask, user);
    this.#replies.set(key, pending);
    const [oldest = ""] = this.#replies.keys();
    if (this.#replies.size > ANSWERS_KEPT) this.#replies.delete(oldest);
    const reply = await pending;
    if (!reply) this.#replies.delete(key);
    return reply;
  }

  async #handle({ id, command: raw, again }: PacketOf<"ask">, user: Asker): Promise<Reply> {
    const { queue, store } = this;
    // A repeated request may have been carried out by another tab, so it is never turned away for speed alone.
    if (this.#isTooFast(user) && !(again && store.history.get(id))) return "rate-limited";
    if (raw === undefined) return queue.outcomeOf(id, user);
    const command = queue.parse(raw);
    return typeof command === "string" ? command : queue.submit({ command, id, user });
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
