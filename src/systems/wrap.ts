import { MODULE_ID } from "./shared";
import { at, callAt } from "./unknown";

export type Wrapped = (...args: unknown[]) => unknown;

/** Wraps the method at a global path: through libWrapper if it is active, so that other modules can wrap it too. */
export function wrap(path: string, wrapper: (this: never, wrapped: Wrapped, ...args: never[]) => unknown): void {
  const original = at(globalThis, path);
  if (typeof original !== "function") return;
  if (game.modules.get("lib-wrapper")?.active) {
    callAt(globalThis, "libWrapper.register", MODULE_ID, path, wrapper, "WRAPPER");
    return;
  }
  foundry.utils.setProperty(globalThis, path, function (this: never, ...args: never[]) {
    return wrapper.call(this, (original as Wrapped).bind(this), ...args);
  });
}
