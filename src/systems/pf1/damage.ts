import { at } from "../../util/unknown";
import type { Incoming, MessageData } from "../adapter";
import { damageNotes } from "../common/pools";
import { cardAt } from "./data";
import { readAction } from "./read";
import type { DamageOptions } from "./system";

/** The system's options for damage that is about to be applied on this client, by victim. */
const applying = damageNotes<DamageOptions>();

export function watchDamage(): void {
  // The dialog builds new options for each target, and leaves out the card.
  Hooks.on("pf1ApplyDamageTargetOptions", ({ extraOptions }, _target, options) => {
    options.message ??= extraOptions?.message;
    options.reference ??= extraOptions?.reference;
    options.attackIndex ??= extraOptions?.attackIndex;
  });
  Hooks.on("pf1ApplyDamage", applying.put);
}

/** The damage before any reduction. A button may hold a critical hit's value, and a ratio halves it. */
const appliedOf = ({ value = 0, ratio = 1 }: DamageOptions): number => Math.floor(value * ratio);

/** The row of a card whose button was pressed. */
function sourceOf(options: DamageOptions): Incoming {
  const source = (options.message ?? cardAt(options.reference))?._source as MessageData | undefined;
  if (!source) return {};
  const { damage } = readAction(source);
  const pressed = Number.isInteger(options.attackIndex) ? options.attackIndex : 0;
  const index = damage.findIndex(({ row }) => row === pressed);
  const roll = damage[index];
  if (!roll) return {};
  return { message: source._id, index, kind: roll.kind, multiplier: appliedOf(options) / (roll.total || 1) };
}

/** What is known of a loss. Hit points have no floor, so the update itself tells the amount. */
export function incoming(actor: Actor.Implementation): Incoming {
  const noted = applying.take(actor) ?? {};
  // Damage that is wholly resisted makes no update, so its note is not about this one.
  const options = appliedOf(noted) > (noted.reduction ?? 0) ? noted : {};
  return { ...sourceOf(options), drains: options.asNonlethal ? ["buffer", "temp", "value"] : undefined };
}

/** The system asks the GM, in a dialog, which of these count: damage reduction, resistance, immunity, vulnerability, hardness. */
export function hasDefenses({ system }: { system: unknown }): boolean {
  const traits = at(system, "traits");
  return ["dr", "eres", "di", "dv", "hardness"].some((key) => holdsAnything(at(traits, key)));
}

/** A trait is a list, a set, a text or a number, or an object of these, by version and by kind. */
const holdsAnything = (trait: unknown): boolean =>
  trait instanceof Set ? trait.size > 0 : trait instanceof Object ? Object.values(trait).some(holdsAnything) : !!trait;
