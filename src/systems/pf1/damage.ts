import type { Incoming, MessageData } from "../adapter";
import { onHook } from "../shared";
import { at, numberAt, stringAt } from "../unknown";
import { posted } from "./live";
import { readAction } from "./read";

/** The system's options for damage that is about to be applied on this client, by victim. */
const applying = new Map<string, { options: object; time: number }>();

export function watchDamage(): void {
  // The dialog builds new options for each target, and leaves out the card.
  onHook("pf1ApplyDamageTargetOptions", (app: unknown, _target: unknown, options: Record<string, unknown>) => {
    for (const key of ["message", "reference", "attackIndex"]) options[key] ??= at(app, `extraOptions.${key}`);
  });
  onHook("pf1ApplyDamage", (actor: Actor.Implementation, options: object) => {
    applying.set(actor.uuid, { options, time: Date.now() });
  });
}

/** The card that a hit came from. Hit points have no floor, so the update itself tells the amount. */
export function incoming(actor: Actor.Implementation): Incoming | undefined {
  const { options, time = 0 } = applying.get(actor.uuid) ?? {};
  applying.delete(actor.uuid);
  // Damage that is wholly resisted makes no update, and must not be taken for the next one.
  if (Date.now() - time > 1000) return undefined;
  const card = at(options, "message") ?? posted(stringAt(options, "reference")?.split(".")[1]);
  const source = at(card, "_source") as MessageData | undefined;
  if (!source) return undefined;
  const { damage } = readAction(source);
  const index = damage.findIndex(({ row }) => row === (numberAt(options, "attackIndex") ?? 0));
  return damage[index] && { message: source._id, index, kind: damage[index].kind };
}
