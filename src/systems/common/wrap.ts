import { MODULE_ID } from "../../util/module-id";
import { at } from "../../util/unknown";
import { isActive } from "./settings";

export type Wrapped = (...args: unknown[]) => unknown;

/** A wrapper that may leave the method uncalled must be `MIXED`. libWrapper removes a `WRAPPER` that does so. */
type Kind = "WRAPPER" | "MIXED";

/** The global of the libWrapper module, which exists only while that is active. */
declare const libWrapper: { register(packageId: string, path: string, wrapper: unknown, kind: Kind): void };

/** Wraps the method at a global path: through libWrapper if it is active, so that other modules can wrap it too. */
export function wrap(
  path: string,
  wrapper: (this: never, wrapped: Wrapped, ...args: never[]) => unknown,
  kind: Kind = "WRAPPER",
): void {
  const original = at(globalThis, path);
  if (typeof original !== "function") return;
  if (isActive("lib-wrapper")) {
    libWrapper.register(MODULE_ID, path, wrapper, kind);
    return;
  }
  // Not `foundry.utils.setProperty`, which may refuse a path that goes through `prototype`.
  const dot = path.lastIndexOf(".");
  const owner = at(globalThis, path.slice(0, dot)) as Record<string, unknown>;
  owner[path.slice(dot + 1)] = function (this: never, ...args: never[]) {
    return wrapper.call(this, (original as Wrapped).bind(this), ...args);
  };
}
