import type { Patch } from "../../util/patch";
import { at, listAt, numberAt, stringAt } from "../../util/unknown";
import type { Incoming, MessageData } from "../adapter";
import { damageNotes, HP } from "../common/pools";
import { parseRoll } from "../d20/roll-data";
import { HEALING } from "./read";
import { quickRollsAt } from "./rsreforged";
import type { Actor5e, System5e } from "./types";

/** What the system is about to apply, and the update that it will make for it. */
const notes = damageNotes<{ damage: Incoming; updates: Patch }>();

/** Notes the amount of a hit, of which the update keeps only what hit points could take. */
export function noteDamage(actor: Actor.Implementation, amount: number, updates: Patch, options: unknown): void {
  // A card's context menu and its tray name the card differently.
  const message = stringAt(options, "originatingMessage.id") ?? stringAt(options, "origin.id");
  // A bare number, such as one typed on a token's bar, comes with `ignore`.
  const multiplier = numberAt(options, "multiplier") ?? (at(options, "ignore") === true ? undefined : 1);
  // Setting a token's bar to 0 says what is left, and not what was dealt.
  const damage = {
    amount: at(options, "isDelta") === false ? undefined : amount,
    message,
    index: 0,
    multiplier,
    ignore: !(amount > 0),
  };
  notes.put(actor, { damage, updates });
}

/** Whether an update is the one that the system announced. Another module may have called that one off. */
function isAnnounced(updates: Patch, changes?: object): boolean {
  const path = `${HP}.value`;
  return !(path in updates) || updates[path] === at(changes, path);
}

export function incoming(actor: Actor.Implementation, options: object, changes?: object): Incoming | undefined {
  const noted = notes.take(actor);
  // A long rest clears temporary hit points, and losing a level lowers the rest.
  if (at(options, "isRest") || at(options, "isAdvancement")) return { ignore: true };
  return noted && isAnnounced(noted.updates, changes) ? noted.damage : undefined;
}

/** Asks the system what its own button would deal, as the preview in a card's tray does. */
export function getsPast(actor: Actor.Implementation, message: MessageData, multiplier: number): number | null {
  const rolls = listAt(message, quickRollsAt(message) ?? "rolls")
    .map(parseRoll)
    .filter((data) => data?.class === "DamageRoll")
    .map((data) => Roll.fromJSON(JSON.stringify(data)));
  if (!rolls.length) return null;
  const damages = (game.system as System5e).dice
    .aggregateDamageRolls(rolls, { respectProperties: true })
    .filter(({ options }) => !HEALING.includes(options.type ?? ""))
    .map(({ total, options }) => ({
      value: Math.max(0, total),
      type: options.type,
      properties: new Set(options.properties),
    }));
  const past = (actor as Actor5e).calculateDamage(damages, { multiplier });
  return past ? Math.max(0, past.amount) : null;
}
