/**
 * Listens to a hook whose name is known only at run time. For any other, declare it in `HookConfig` and call `Hooks.on`,
 * which checks the name and the listener.
 */
export function onHook(name: string, listener: (...args: never[]) => unknown): void {
  (Hooks as unknown as { on: typeof onHook }).on(name, listener);
}

/** Listens for documents of one type being created, updated or deleted. */
export function onAnyChange<Name extends foundry.abstract.Document.Type>(
  name: Name,
  listener: (doc: foundry.abstract.Document.ImplementationFor<Name>) => void,
): void {
  for (const verb of ["create", "update", "delete"]) onHook(verb + name, listener);
}
