/** Work that this page has started and not finished, so that a test can wait for quiet. */

const pending = new Set<Promise<unknown>>();

export function track<T>(work: Promise<T>): Promise<T> {
  pending.add(work);
  // The derived promise is the caller's, so an unhandled rejection still surfaces.
  return work.finally(() => pending.delete(work));
}

export async function drain(): Promise<void> {
  do {
    await Promise.allSettled(pending);
    await new Promise((resolve) => setTimeout(resolve));
  } while (pending.size);
}

/** Runs tasks one after another. A task that fails does not hold up the rest. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();

  add<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => undefined);
    return track(result);
  }
}
