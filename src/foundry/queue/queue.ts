import { type Command, parseCommand } from "../../rules/decide";
import type { Decision, Refusal } from "../../rules/model/context";
import type { Entry } from "../../rules/model/entry";
import { allOf } from "../../rules/model/history";
import { signal } from "../../util/signal";
import type { Election } from "../election/election";
import type { Freshness } from "../election/freshness";
import type { Archivist } from "../storage/archivist";
import type { Book, TableStore } from "../storage/table-store";
import { Application, type Documents, type Failure, type Live, lostTasks } from "../writes/apply-entry";

/** Every reason why the serving tab may say no. */
export type Denial = Refusal | Failure | "stuck" | "expired" | "rate-limited";

/** What became of a request: done, or why not. Undefined if this tab lost its place and cannot say. */
export type JobOutcome = "ok" | Denial | undefined;

export interface Asker {
  id: string;
  isGM: boolean;
}

/** A command, who asks for it, and the id that its entry will have. */
export interface Submission {
  command: Command;
  id: string;
  user: Asker;
}

interface QueuePorts {
  store: TableStore;
  archivist: Archivist;
  documents: Documents;
  election: Election;
  freshness: Freshness;
  /** Applies the rules to the world as it stands. */
  decide(submission: Submission): Decision | Refusal;
  /** What the serving tab must do next, unasked, because of an entry. */
  followUp(entry: Entry): Submission | undefined;
}

type Job = (live: Live) => Promise<JobOutcome> | JobOutcome;

/** A write that never comes back must not hold up the table for good. */
const PATIENCE_MS = 15_000;

/**
 * Makes all of the module's writes. It runs on the serving tab, one job at a time, and takes a command through three
 * steps: decide, commit the entry, and apply the entry's writes.
 */
export class Queue {
  /** An entry has been paid for and applied. Fires on the serving tab. */
  readonly finished = signal<[Entry]>();
  /** Checks the shape of a request. The shapes are loaded with the queue. */
  readonly parse = parseCommand;
  #tail: Promise<unknown> = Promise.resolve();
  /** Rises whenever this tab loses its place, which voids the jobs that are waiting. */
  #term = 0;
  #giveUp: (() => void) | undefined;
  /** The ids of entries whose commits the server has not answered, and which may still count. */
  readonly #unanswered = new Set<string>();
  /** The revision whose last entry this tab has finished, or seen finished. */
  #finishedRev = -1;
  /** The uuids of documents on which a tab that had lost its place still landed a write, perhaps over newer ones. */
  readonly #writtenLate = new Set<string>();

  constructor(private readonly ports: QueuePorts) {
    const { store, election, freshness } = ports;
    store.committed.on(() => this.chore());
    store.wentStale.on(() => this.chore());
    // The tab that has taken over may refuse the requests that wait here, so they must not start later.
    election.changed.on(() => {
      if (!election.isNamed) this.#term++;
    });
    // The replies to the job in hand were lost with the connection.
    freshness.dropped.on(() => {
      this.#unanswered.clear();
      this.#giveUp?.();
    });
  }

  get archivist(): Archivist {
    return this.ports.archivist;
  }

  /** Carries out a command. */
  submit(submission: Submission): Promise<JobOutcome> {
    return this.run(async (live) => {
      const outcome = await this.#execute(submission, live);
      if (outcome === "ok") await this.#followUp(submission.id, live);
      return outcome;
    });
  }

  /** Runs a job when those before it are over. One such as an import commits an entry of its own making. */
  run(job: Job): Promise<JobOutcome> {
    const term = this.#term;
    const outcome = this.#tail.then(() =>
      this.#runWithPatience((live) => (term === this.#term ? job(live) : undefined)),
    );
    this.#tail = outcome;
    return outcome;
  }

  /** Runs bookkeeping that commits nothing, such as counting turns. Without a job, it only mends what it must. */
  chore(job?: () => unknown): void {
    if (!this.ports.election.isServing) return;
    void this.run(async () => {
      await job?.();
      return undefined;
    });
  }

  /** Says whether a request went through, after all that is queued before it. */
  outcomeOf(id: string, user: Asker): Promise<JobOutcome> {
    return this.run(() => {
      if (this.ports.store.history.get(id)?.user === user.id) return "ok";
      return this.#unanswered.has(id) ? undefined : "expired";
    });
  }

  /** Commits a decision and applies its writes. Call it from a job. */
  async commit(decision: Decision, live: Live, onto?: Book): Promise<JobOutcome> {
    const { store } = this.ports;
    const otherBook = onto ?? store.bookRestoredBy(decision.entry);
    // The setting is about to hold another ledger, so the archive must have all of this one.
    if (otherBook) await this.#archive();
    if (!live()) return undefined;
    const { rev } = store.saved;
    this.#unanswered.add(decision.entry.id);
    await store.commit(decision, otherBook).finally(() => this.#unanswered.delete(decision.entry.id));
    if (!live()) return undefined;
    if (store.history.get(decision.entry.id)) return this.#finish(decision.entry, live, false);
    // If another write got in first, the request comes again. If there was no write at all, a module stopped it.
    return store.needsRepair || store.saved.rev !== rev ? undefined : "vetoed";
  }

  /** Every tab notes a late write, since any of them may be the one that serves by the time it can be mended. */
  noteLateWrite(uuid: string): void {
    this.#writtenLate.add(uuid);
    this.chore();
  }

  async #execute(submission: Submission, live: Live): Promise<JobOutcome> {
    // A request that is in the ledger already has no second effect.
    const earlier = this.ports.store.history.get(submission.id);
    if (earlier) return earlier.user === submission.user.id ? "ok" : "invalid:entry";
    const decision = this.ports.decide(submission);
    return typeof decision === "string" ? decision : this.commit(decision, live);
  }

  async #followUp(id: string, live: Live): Promise<void> {
    const entry = this.ports.store.history.get(id);
    const submission = entry && live() && this.ports.followUp(entry);
    if (submission) await this.#execute(submission, live);
  }

  /** Applies the writes of the last entry, so that it ends paid and applied, or neither. */
  async #finish(entry: Entry, live: Live, resumed: boolean): Promise<JobOutcome> {
    const { store, documents } = this.ports;
    const { book } = store.saved;
    const application = new Application(entry, documents, resumed);
    const failure = await application.run(live);
    if (!live()) {
      // The tab that took over may have reversed the entry while these writes were on their way.
      const wasReversed = store.saved.book === book && !store.history.get(entry.id);
      if (wasReversed) await application.takeBack(() => this.ports.freshness.isCurrent);
      return undefined;
    }
    if (!failure) this.finished.fire(entry);
    else if ((await application.takeBack(live)) && live()) await store.dropLastEntry();
    if (!live()) return undefined;
    this.#finishedRev = store.saved.rev;
    const stands = !!store.history.get(entry.id);
    // If this fails, the entries stay in the setting until the next try.
    const archived = this.#archive().catch(console.warn);
    // No asker waits for it. After a takeover the next job does, or both might create the journal.
    if (resumed) await archived;
    return failure && stands ? "stuck" : (failure ?? "ok");
  }

  /** Copies the setting's entries to the archive. The next commit leaves them out, so each is always somewhere. */
  async #archive(): Promise<void> {
    const { unarchived, saved } = this.ports.store;
    if (unarchived.length) await this.archivist.add(saved.book, unarchived);
  }

  /** Mends what another tab, or an earlier job, left wrong or unfinished. */
  async #recover(live: Live): Promise<void> {
    const { store, documents } = this.ports;
    if (store.needsRepair) await store.writeAgain();
    const entry = store.saved.rev === this.#finishedRev ? undefined : store.unfinished;
    if (entry && live()) await this.#finish(entry, live, true);
    for (const uuid of this.#writtenLate) {
      if (!live()) return;
      this.#writtenLate.delete(uuid);
      for (const task of lostTasks(allOf(store.history), uuid, documents)) if (live()) await documents.apply(task);
    }
  }

  async #runWithPatience(job: Job): Promise<JobOutcome> {
    const { ports } = this;
    let isOver = false;
    const live = (): boolean => !isOver && ports.election.isServing && !ports.store.isDamaged;
    if (!live()) return ports.store.isDamaged ? "damaged" : undefined;
    const givenUp = new Promise<undefined>((resolve) => (this.#giveUp = () => resolve(undefined)));
    const timer = setTimeout(() => this.#giveUp?.(), PATIENCE_MS);
    try {
      return await Promise.race([this.#recover(live).then(() => (live() ? job(live) : undefined)), givenUp]);
    } catch (error) {
      console.error(error);
      return undefined;
    } finally {
      isOver = true;
      clearTimeout(timer);
    }
  }
}
