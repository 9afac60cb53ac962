import type { Incoming } from "../adapter";
import { damageNotes } from "../common/pools";
import { at, stringAt } from "../../util/unknown";

const notes = damageNotes<Incoming>();

/** Notes the amount of a hit, of which the update keeps only what hit points could take. */
export function noteDamage(actor: Actor.Implementation, amount: number, _updates: unknown, options: unknown): void {
  // The card's context menu and its tray name the message differently.
  const message = stringAt(options, "originatingMessage.id") ?? stringAt(options, "origin.id");
  notes.put(actor, { amount, message, index: 0, ignore: !(amount > 0) });
}

export function incoming(actor: Actor.Implementation, options: object): Incoming | undefined {
  const noted = notes.take(actor);
  // A long rest clears temporary hit points, and losing a level lowers the rest.
  return at(options, "isRest") || at(options, "isAdvancement") ? { ignore: true } : noted;
}
