import { params } from "./state";

/** Sets this page's clock `clock=N` minutes ahead of the server's, or behind it. Players' machines do differ so. */
export function skewClock(): void {
  const offset = Number(params.get("clock")) * 60_000;
  if (!offset) return;
  const realNow = Date.now.bind(Date);
  const now = (): number => realNow() + offset;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args: unknown[]) => Reflect.construct(target, args.length ? args : [now()]) as Date,
    get: (target, key) => (key === "now" ? now : (Reflect.get(target, key) as unknown)),
  });
}
