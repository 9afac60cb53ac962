import { at, numberAt, stringAt } from "../../util/unknown";
import type { Incoming } from "../adapter";
import { damageNotes, HP } from "../common/pools";

/** What the system is about to apply, and the update that it will make for it. */
const notes = damageNotes<{ damage: Incoming; updates: unknown }>();

/** Notes the amount of a hit, of which the update keeps only what hit points could take. */
export function noteDamage(actor: Actor.Implementation, amount: number, updates: unknown, options: unknown): void {
  // A card's context menu and its tray name the card differently.
  const message = stringAt(options, "originatingMessage.id") ?? stringAt(options, "origin.id");
  const multiplier = numberAt(options, "multiplier");
  const damage = { amount, message, index: 0, multiplier, ignore: !(amount > 0) };
  notes.put(actor, { damage, updates });
}

/** Whether an update is the one that the system announced. Another module may have called that one off. */
function isAnnounced(updates: unknown, changes?: object): boolean {
  const path = `${HP}.value`;
  const announced = Object.entries(updates ?? {}).find(([key]) => key === path);
  return !announced || announced[1] === at(changes, path);
}

export function incoming(actor: Actor.Implementation, options: object, changes?: object): Incoming | undefined {
  const noted = notes.take(actor);
  // A long rest clears temporary hit points, and losing a level lowers the rest.
  if (at(options, "isRest") || at(options, "isAdvancement")) return { ignore: true };
  return noted && isAnnounced(noted.updates, changes) ? noted.damage : undefined;
}
