/** How the table complains. Everything goes to `console.error`, which fails a browser test. */

export function report(kind: "deprecated" | "i18n" | "pack" | "permission", message: string): void {
  console.error(`[${kind}] ${message}`);
}

export function deprecated(what: string, instead: string): void {
  report("deprecated", `${what} is deprecated: use ${instead}`);
}

export function lacks(what: string): never {
  const error = new Error(`The practice table lacks ${what}`);
  // Logged as well as thrown, so that a caller's catch block cannot hide it.
  console.error(`[lacks] ${error.message}`);
  throw error;
}

/** Names that promises, serialisers and templates probe on any object. */
const PROBES = ["then", "toJSON", "toHTML", "nodeType", "length", "window", "$$typeof", "__esModule"];

/** A view of a namespace that throws on reading a member it does not have, but for the `optional` ones. */
export function strict<T extends object>(name: string, target: T, optional: string[] = []): T {
  return new Proxy(target, {
    get(object, key) {
      if (typeof key === "symbol" || key in object) return Reflect.get(object, key) as unknown;
      return PROBES.includes(key) || optional.includes(key) ? undefined : lacks(`${name}.${key}`);
    },
  });
}

/** Makes members that Foundry has, and the table has not, throw instead of reading as `undefined`. */
export function withhold(target: object, owner: string, members: readonly string[]): void {
  for (const member of members) {
    if (member in target) continue;
    Object.defineProperty(target, member, {
      configurable: true,
      get: () => lacks(owner + member),
      // A system may still supply its own.
      set(this: object, value: unknown) {
        Object.defineProperty(this, member, { value, writable: true, configurable: true, enumerable: true });
      },
    });
  }
}

/** Loopback counts as a secure context, but most tables are reached over plain HTTP. */
export function removeSecureContext(): void {
  for (const key of ["randomUUID", "subtle"]) Reflect.deleteProperty(Crypto.prototype, key);
  for (const key of ["locks", "clipboard"]) Reflect.deleteProperty(Navigator.prototype, key);
  Object.defineProperty(window, "isSecureContext", { value: false });
}
