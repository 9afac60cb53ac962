import type { Entry } from "../../rules/model/entry";
import type { Write } from "../../rules/model/writes";

/** Why a write could not be applied. */
export type Failure = "gone" | "vetoed" | "damaged";

/** Whether this tab may go on with the job in hand. */
export type Live = () => boolean;

/** One write of one entry. Its key is stored in the document in the same update, so it is never applied twice. */
export interface Task {
  entry: Entry;
  write: Write;
  key: string;
}

/** The documents that entries write to. None of these methods throws. */
export interface Documents {
  isDone(task: Task): boolean;
  /** Whether a write keeps its key in the document with this uuid. */
  writesTo(task: Task, uuid: string): boolean;
  apply(task: Task): Promise<Failure | undefined>;
  /** Makes it as if the write had never been applied. */
  takeBack(task: Task): Promise<Failure | undefined>;
  /** Makes the changes of a `life` write, without noting it as done. */
  beginEarly(task: Task): Promise<void>;
  /** Whether a `life` write must have made its changes before the other writes to its actor's data begin. */
  goesFirst?(task: Task): boolean;
}

const tasksOf = (entry: Entry): Task[] => entry.writes.map((write, i) => ({ entry, write, key: `${entry.id}.${i}` }));

/** Whether a write posts or deletes a chat message, and so has no document to keep its key in. */
export const isPost = ({ type, doc }: Write): boolean =>
  type === "card" || type === "save" || (type === "child" && !doc);

/** A message is named by its id in some writes, and by its uuid in others. */
const idOf = ({ doc }: Write): string => doc.split(".").at(-1) ?? "";

/** Writes in one lane wait for each other, since each builds on what the one before it left. */
function laneOf(write: Write): string {
  if (isPost(write)) return "chat";
  if (write.type === "lock" || write.type === "initiative") return "tracker";
  const id = idOf(write);
  return write.type === "hero" || write.type === "life" ? `${write.type} ${id}` : id;
}

/** The chat's lane comes first, since its card is what everyone is waiting for. */
function lanesOf(tasks: Task[]): Task[][] {
  const lanes = new Map<string, Task[]>([["chat", []]]);
  for (const task of tasks) lanes.set(laneOf(task.write), [...(lanes.get(laneOf(task.write)) ?? []), task]);
  return [...lanes.values()];
}

/** Statuses are settled last, after a system has reacted to hit points. */
const comesLast = ({ write }: Task): boolean => write.type === "life";

/** Whether a write may be skipped if its document is gone: a lock, an initiative, a patch, or any write of an undo. */
const isOptional = ({ entry, write }: Task): boolean =>
  entry.type === "undo" || ["lock", "initiative", "patch"].includes(write.type);

/** These change more than one document, so one that failed may be half applied. */
const hasSideEffects = ({ write }: Task): boolean => ["life", "child", "settings"].includes(write.type);

/** One tab's attempt to apply the writes of an entry. Those to different documents do not wait for each other. */
export class Application {
  readonly #tasks: Task[];
  readonly #begun = new Set<Task>();

  /** With `resumed`, another tab or an earlier job may have applied some of the writes. */
  constructor(
    entry: Entry,
    private readonly documents: Documents,
    private readonly resumed: boolean,
  ) {
    this.#tasks = tasksOf(entry);
  }

  /** The writes that are still to be applied. Any write before a finished one counts as applied too. */
  get remaining(): Task[] {
    const isDone = (task: Task): boolean => this.documents.isDone(task);
    const left = lanesOf(this.#tasks).flatMap((lane) => lane.slice(lane.findLastIndex(isDone) + 1));
    return this.#tasks.some((task) => comesLast(task) && isDone(task)) ? left.filter(comesLast) : left;
  }

  /** Applies them, and returns the first failure. Statuses begin to change with the rest, and are settled after it. */
  async run(live: Live): Promise<Failure | undefined> {
    const tasks = this.resumed ? this.remaining : this.#tasks;
    const [first, statuses] = [tasks.filter((task) => !comesLast(task)), tasks.filter(comesLast)];
    const urgent = statuses.filter((task) => this.documents.goesFirst?.(task));
    const others = statuses.filter((task) => !urgent.includes(task));
    const waiting = first.filter((task) => urgent.some(({ write }) => idOf(write) === laneOf(task.write)));
    const free = first.filter((task) => !waiting.includes(task));
    const [failure, laterFailure] = await Promise.all([
      this.#applyAll(free, live),
      this.#beginAll(urgent, live).then(() => this.#applyAll(waiting, live)),
      this.#beginAll(others, live),
    ]);
    return failure ?? laterFailure ?? this.#applyAll(statuses, live);
  }

  /** Takes back whatever has been applied, last first. Says whether all of it could be. */
  async takeBack(live: Live): Promise<boolean> {
    for (const task of this.#tasks.toReversed()) {
      const isDone = this.documents.isDone(task);
      if (!isDone && !(this.#begun.has(task) && hasSideEffects(task))) continue;
      if (!live()) return false;
      const failure = await this.documents.takeBack(task);
      if (isDone && failure && failure !== "gone") return false;
    }
    return true;
  }

  async #applyAll(tasks: Task[], live: Live): Promise<Failure | undefined> {
    const failures = await Promise.all(lanesOf(tasks).map((lane) => this.#applyLane(lane, live)));
    return failures.find(Boolean);
  }

  async #applyLane(lane: Task[], live: Live): Promise<Failure | undefined> {
    for (const task of lane) {
      if (!live()) break;
      if (this.documents.isDone(task)) continue;
      this.#begun.add(task);
      const failure = await this.documents.apply(task);
      // After a takeover nothing shows whether a deleted document had been written to, so the entry stands.
      const isExcused = failure === "gone" && (this.resumed || isOptional(task));
      if (failure && !isExcused) return failure;
    }
    return undefined;
  }

  async #beginAll(tasks: Task[], live: Live): Promise<void> {
    for (const task of tasks) {
      if (!live()) return;
      this.#begun.add(task);
      await this.documents.beginEarly(task);
    }
  }
}

/** The writes of these entries that a late write took off one document. Their keys went too, and so leave gaps. */
export function lostTasks(entries: Entry[], uuid: string, documents: Documents): Task[] {
  const tasks = entries.flatMap(tasksOf).filter((task) => documents.writesTo(task, uuid));
  const typesWithKeys = new Set<string>();
  return tasks.filter((task) => {
    if (!documents.isDone(task)) return typesWithKeys.has(task.write.type);
    typesWithKeys.add(task.write.type);
    return false;
  });
}
