import type { Command } from "../../rules/commands";
import type { Refusal } from "../../rules/context";
import { decide, type Decision } from "../../rules/decide";
import { allOf } from "../../rules/ledger/history";
import type { Entry } from "../../rules/ledger/entry";
import { applyWrite, type Failure, isDone, lostTasks, type Task, tasksOf } from "./apply";
import { archiveSoon, history, unarchived } from "../storage/archive";
import { chance } from "../chance";
import { withDerivedWrites } from "./derived-writes";
import { isServing } from "./server";
import { signal } from "../../util/signal";
import { isDamaged, needsRepair, save, saved } from "../storage/store";
import { snapshot } from "../read/snapshot";

/** Every reason why the serving tab may say no. */
export type Denial = Refusal | Failure | "stuck" | "expired" | "rate-limited";

/** What became of a request: done, or why not. Undefined if this tab lost its place and cannot say. */
export type Outcome = "ok" | Denial | undefined;

/** A write that never comes back must not hold up the table for good. */
const PATIENCE_MS = 15_000;

/** Whether this tab may go on with the job in hand. */
export type Live = () => boolean;

let tail: Promise<unknown> = Promise.resolve();
/** The revision whose last entry this tab has finished, or seen finished. */
let checked = -1;

/** An entry has been paid for and applied. Fires on the serving tab. */
export const finished = signal<[Entry]>();

/** The documents, by uuid, on which a tab that had lost its place still landed a write, perhaps over newer ones. */
export const writtenLate = new Set<string>();

/** Takes an entry back: its steps first, its price last. The last of the tasks failed, but may be half applied. */
async function reverse(tasks: Task[], live: Live): Promise<void> {
  for (const [i, task] of tasks.toReversed().entries()) {
    if (!i && !["life", "child"].includes(task.write.type)) continue;
    const failure = live() ? await applyWrite(task, false) : "vetoed";
    if (i && failure && failure !== "gone") return;
  }
  const { book, back, ledger } = saved();
  // An import archives the ledger that it replaces.
  const rest = back?.book === book ? ledger.slice(0, -1) : [];
  if (back && live()) await save({ ...back, ledger: rest, done: true });
}

/** A document that is gone takes its lock, its place in the order and its own bookkeeping with it. */
const isOptional = ({ entry, write }: Task): boolean =>
  entry.type === "undo" || ["lock", "initiative", "patch"].includes(write.type);

/** Applies what is left of the ledger's last entry, so that it ends paid and applied, or neither. */
async function complete(entry: Entry, live: Live, resumed: boolean): Promise<Outcome> {
  const tasks = tasksOf(entry);
  const start = resumed ? tasks.findLastIndex(isDone) + 1 : 0;
  for (const [i, task] of tasks.entries()) {
    const failure = i < start || !live() || isDone(task) ? undefined : await applyWrite(task);
    if (!live()) return undefined;
    if (!failure || (failure === "gone" && (resumed || isOptional(task)))) continue;
    await reverse(tasks.slice(0, i + 1), live);
    return live() ? (history().get(entry.id) ? "stuck" : failure) : undefined;
  }
  finished.fire(entry);
  return "ok";
}

/** Finishes what an earlier tab, or an earlier job, left undone; and puts right what a late write spoiled. */
async function recover(live: Live): Promise<void> {
  if (needsRepair()) await save(saved());
  const { rev, ledger, done } = saved();
  const last = ledger.at(-1);
  if (rev !== checked && last && !done) await complete(last, live, true);
  if (live()) checked = rev;
  for (const uuid of writtenLate) {
    if (!live()) return;
    writtenLate.delete(uuid);
    for (const task of lostTasks(allOf(history()), uuid)) if (live()) await applyWrite(task);
  }
}

/** Runs a job on the serving tab, after all before it. The queue is the only thing that writes. */
export function enqueue(job: (live: Live) => Promise<Outcome> | Outcome): Promise<Outcome> {
  const run = async (): Promise<Outcome> => {
    let timer: number | undefined;
    let expired = false;
    const live = (): boolean => !expired && isServing() && !isDamaged();
    if (!live()) return isDamaged() ? "damaged" : undefined;
    const patience = new Promise<undefined>((resolve) => (timer = window.setTimeout(resolve, PATIENCE_MS)));
    const work = recover(live).then(() => (live() ? job(live) : undefined));
    try {
      return await Promise.race([work, patience]);
    } catch (error) {
      console.error(error);
      return undefined;
    } finally {
      expired = true;
      clearTimeout(timer);
    }
  };
  const result = tail.then(run);
  tail = result;
  return result;
}

/** Writes an entry, which is the commit, and then applies its steps. */
export async function commit(
  { table, entry }: Decision,
  live: Live,
  book = saved().book || entry.id,
  ledger = unarchived(),
): Promise<Outcome> {
  const back = entry.writes.length ? { table: saved().table, book: saved().book } : undefined;
  await save({ book, table, back, ledger: [...ledger, entry] });
  if (!live()) return undefined;
  if (!history().get(entry.id)) return needsRepair() ? undefined : "vetoed";
  const outcome = await complete(entry, live, false);
  if (!outcome) return undefined;
  checked = saved().rev;
  archiveSoon();
  return outcome;
}

/** Decides a command for a user and carries it out. A request that is in the ledger already has no second effect. */
export async function execute(
  command: Command,
  live: Live,
  id = foundry.utils.randomID(),
  user: User.Implementation = game.user,
): Promise<Outcome> {
  const earlier = history().get(id);
  if (earlier ?? game.messages.has(id)) return earlier?.user === user.id ? "ok" : "invalid:entry";
  const context = snapshot(user);
  const decision = decide(context, command, { id, time: Date.now() }, chance);
  if (typeof decision === "string") return decision;
  decision.entry.writes = withDerivedWrites(context, decision.entry);
  return commit(decision, live);
}
