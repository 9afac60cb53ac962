import { callAt } from "./unknown";

/** Listens to a hook that core's types do not list. */
export const onHook = (name: string, listener: (...args: never[]) => unknown): void =>
  void callAt(Hooks, "on", name, listener);
