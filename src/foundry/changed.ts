import { signal } from "../util/signal";

/** Something that the module shows may have changed. */
export const changed = signal();
