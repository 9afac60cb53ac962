import { at, numberAt, stringAt } from "../../util/unknown";
import type { DamageReading, Incoming } from "../adapter";
import { damageNotes, HP } from "../common/pools";
import type { RollData, Term } from "../d20/roll-data";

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

const SHARES_ON_SAVE = new Map<unknown, number>([
  ["none", 0],
  ["half", 0.5],
  ["full", 1],
]);

const thrown = ({ results = [] }: Term): number[] =>
  results.filter(({ active }) => active).map(({ result, count }) => count ?? result);

/** What the dice that a critical hit added came to. The system throws them after the plain ones, in the same term. */
function criticalShare(die: Term): number {
  const faces = thrown(die);
  const plain = numberAt(die, "options.baseNumber") ?? Math.ceil(faces.length / 2);
  return faces.slice(plain).reduce((sum, face) => sum + face, 0);
}

/** How a card's damage follows its attack or a save. A critical hit throws the dice twice, and adds the rest once. */
export function damageRules(
  rolls: RollData[],
  onSave: unknown,
): Pick<DamageReading, "critical" | "otherTotal" | "onSave" | "defensesMultiply"> {
  const total = rolls.reduce((sum, roll) => sum + Math.max(0, roll.total), 0);
  const dice = rolls.flatMap(({ terms }) => terms.filter(({ faces }) => faces));
  const critical = rolls.some(({ options }) => options?.isCritical);
  const otherTotal = critical
    ? { fixed: Math.max(0, total - dice.reduce((sum, die) => sum + criticalShare(die), 0)) }
    : { fixed: total, dice: dice.flatMap((die) => thrown(die).map(() => die.faces ?? 1)) };
  return { critical, otherTotal, onSave: SHARES_ON_SAVE.get(onSave), defensesMultiply: true };
}
