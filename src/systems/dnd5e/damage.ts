import type { Incoming } from "../adapter";
import { at, stringAt } from "../unknown";

/** A listener after ours may call the damage off, and no hook says so. An older note belongs to no update. */
const FRESH_MS = 1000;

const pending = new WeakMap<object, Incoming & { time: number }>();

/** Notes the amount of a hit, of which the update keeps only what hit points could take. */
export function noteDamage(actor: object, amount: number, _updates: unknown, options: unknown): void {
  // The card's context menu and its tray name the message differently.
  const message = stringAt(options, "originatingMessage.id") ?? stringAt(options, "origin.id");
  pending.set(actor, { amount, message, index: 0, ignore: !(amount > 0), time: Date.now() });
}

export function incoming(actor: object, options: object): Incoming | undefined {
  const noted = pending.get(actor);
  pending.delete(actor);
  // A long rest clears temporary hit points, and losing a level lowers the rest.
  if (at(options, "isRest") || at(options, "isAdvancement")) return { ignore: true };
  return noted && Date.now() - noted.time < FRESH_MS ? noted : undefined;
}
