import { signal } from "../util/signal";

/** A file of the module could not be loaded. After an update, a cached script names parts that are no longer there. */
export const partMissing = signal();

/** Waits for a part of the module that is loaded on demand. Undefined if it cannot be had. */
export async function loadPart<T>(loading: Promise<T>): Promise<T | undefined> {
  try {
    return await loading;
  } catch (error) {
    console.warn(error);
    partMissing.fire();
    return undefined;
  }
}
