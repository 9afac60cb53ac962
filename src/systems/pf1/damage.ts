import type { Incoming, MessageData } from "../adapter";
import { damageNotes } from "../common/pools";
import { onHook } from "../../util/hooks";
import { posted } from "../common/documents";
import { at, countAt, numberAt, stringAt } from "../../util/unknown";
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

/** The damage before any reduction. A button may hold a critical hit's value, and a ratio halves it. */
const appliedOf = (options: unknown): number =>
  Math.floor(countAt(options, "value") * (numberAt(options, "ratio") ?? 1));

/** The row of a card whose button was pressed. */
function sourceOf(options: unknown): Incoming {
  const card = at(options, "message") ?? posted(stringAt(options, "reference")?.split(".")[1]);
  const source = at(card, "_source") as MessageData | undefined;
  if (!source) return {};
  const { damage } = readAction(source);
  const index = damage.findIndex(({ row }) => row === countAt(options, "attackIndex"));
  const roll = damage[index];
  if (!roll) return {};
  return { message: source._id, index, kind: roll.kind, multiplier: appliedOf(options) / (roll.total || 1) };
}

/** What is known of a loss. Hit points have no floor, so the update itself tells the amount. */
export function incoming(actor: Actor.Implementation): Incoming {
  const noted = applying.take(actor);
  // Damage that is wholly resisted makes no update, so its note is not about this one.
  const options = appliedOf(noted) > countAt(noted, "reduction") ? noted : undefined;
  return { ...sourceOf(options), drains: at(options, "asNonlethal") ? ["buffer", "temp", "value"] : ["temp", "value"] };
}
