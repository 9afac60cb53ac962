import { deprecated } from "./harsh";

type Handler = (...args: never[]) => unknown;

interface Entry {
  hook: string;
  id: number;
  fn: Handler;
  once: boolean;
}

const RETIRED: Record<string, string> = {
  renderChatMessage: "renderChatMessageHTML",
  getChatLogEntryContext: "getChatMessageContextOptions",
  getCombatTrackerEntryContext: "getCombatTrackerContextOptions",
};

let lastId = 0;

/** Handlers are not awaited, and one that throws does not stop the others. */
function run(entry: Entry, args: unknown[]): unknown {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    // Each listener declares its own parameters, which nothing here can check.
    return entry.fn(...(args as never[]));
  } catch (error) {
    console.error(`[hook] Error thrown in a handler of ${entry.hook}:`, error);
    return undefined;
  }
}

export const Hooks = {
  events: {} as Record<string, Entry[] | undefined>,

  on(hook: string, fn: Handler, { once = false } = {}): number {
    if (RETIRED[hook]) deprecated(`The ${hook} hook`, RETIRED[hook]);
    // A new array each time, so that a call in progress keeps the handlers it started with.
    Hooks.events[hook] = [...(Hooks.events[hook] ?? []), { hook, id: ++lastId, fn, once }];
    return lastId;
  },

  once: (hook: string, fn: Handler): number => Hooks.on(hook, fn, { once: true }),

  off(hook: string, fn: Handler | number): void {
    const found = Hooks.events[hook]?.find((entry) => entry.id === fn || entry.fn === fn);
    Hooks.events[hook] = Hooks.events[hook]?.filter((entry) => entry !== found);
  },

  call: (hook: string, ...args: unknown[]): boolean =>
    (Hooks.events[hook] ?? []).every((entry) => run(entry, args) !== false),

  callAll(hook: string, ...args: unknown[]): true {
    for (const entry of Hooks.events[hook] ?? []) run(entry, args);
    return true;
  },

  onError(location: string, error: unknown, data: object = {}): void {
    console.error(`[hook] ${location}:`, error);
    Hooks.callAll("error", location, error, data);
  },
};
