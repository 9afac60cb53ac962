import type { Incoming, MessageData } from "../adapter";
import { damageNotes } from "../common/pools";
import { onHook } from "../../util/hooks";
import { posted } from "../common/documents";
import { at, countAt, stringAt } from "../../util/unknown";
import { readAction } from "./read";

/** The system's options for damage that is about to be applied on this client, by victim. */
const applying = damageNotes<object>();

export function watchDamage(): void {
  // The dialog builds new options for each target, and leaves out the card.
  onHook("pf1ApplyDamageTargetOptions", (app: unknown, _target: unknown, options: Record<string, unknown>) => {
    for (const key of ["message", "reference", "attackIndex"]) options[key] ??= at(app, `extraOptions.${key}`);
  });
  onHook("pf1ApplyDamage", applying.put);
}

/** The card that a hit came from. Hit points have no floor, so the update itself tells the amount. */
export function incoming(actor: Actor.Implementation): Incoming | undefined {
  const options = applying.take(actor);
  const card = at(options, "message") ?? posted(stringAt(options, "reference")?.split(".")[1]);
  const source = at(card, "_source") as MessageData | undefined;
  if (!source) return undefined;
  const { damage } = readAction(source);
  const index = damage.findIndex(({ row }) => row === countAt(options, "attackIndex"));
  return damage[index] && { message: source._id, index, kind: damage[index].kind };
}
