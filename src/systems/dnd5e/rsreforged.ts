/** RSReforged keeps a card's rolls in a flag of its own, and draws them from there on each render. */
import { CRITICAL_SUCCESS } from "../../rules/model/degrees";
import type { Patch } from "../../util/patch";
import { at, isSetAt, listAt } from "../../util/unknown";
import type { Edit, MessageData } from "../adapter";
import { settingOf } from "../common/settings";
import { parseRoll, type RollData } from "../d20/roll-data";
import { activeResults, findDice, replaceInFormulas, setTotals } from "../d20/terms";
import { describeOrigin, type SystemMessage } from "./message-data";
import { extremesOf, isCriticalDamage } from "./roll-options";

const ID = "rsreforged";
const ROLLS = `flags.${ID}.rolls`;

/** Whether RSReforged draws this card, or is making this roll for one. */
export const isQuickCard = (message: unknown): boolean => isSetAt(message, `flags.${ID}.quickRoll`);

/** Where RSReforged keeps this card's rolls, if it does. They then stand in for the card's own. */
export const quickRollsAt = (message: MessageData): string | undefined =>
  Array.isArray(at(message, ROLLS)) ? ROLLS : undefined;

/** With its option for ordinary rolls, it moves an attack or damage into the item's card and deletes the message. */
export function isAboutToMove(message: SystemMessage): boolean {
  const movable = message.rollType === "attack" || message.rollType === "damage";
  return movable && !!describeOrigin(message) && !!settingOf(ID, "enableVanillaQuickRoll");
}

/** One of its options shows the die of another's attack, but not the bonus. Odds would tell that. */
export const hidesBonus = (message: MessageData): boolean =>
  isQuickCard(message) && !!settingOf(ID, "enableHideFinalResult");

/** Its option to always roll several dice adds spares, in case of advantage, and sums them all. The first counts. */
export function withoutSpareDice(message: MessageData, roll: RollData): RollData {
  if (!at(message, `flags.${ID}.dual`)) return roll;
  const copy = structuredClone(roll);
  const [path] = findDice(copy, 20);
  const die = path?.at(-1)?.term;
  const [first, ...spares] = die ? activeResults(die) : [];
  if (!path || !die?.results || !first || !spares.length) return roll;
  setTotals(path, first.count ?? first.result);
  replaceInFormulas(path, /\d+d20/, "1d20");
  Object.assign(die, { number: 1, results: die.results.slice(0, die.results.indexOf(first) + 1) });
  return copy;
}

/** Puts an edited roll in the flag. Another flag decides whether the Damage button rolls a critical hit, and labels the damage. */
export function quickRollPatch(
  message: MessageData,
  position: number,
  { data, natural, degree, reading }: Edit,
): Patch {
  const rolls = listAt(message, ROLLS);
  const patch = { [ROLLS]: rolls.with(position, data) };
  if (reading.kind !== "attack") return patch;
  const damage = rolls.map(parseRoll).find((roll) => roll?.class === "DamageRoll");
  const attackIsCritical = degree === null ? extremesOf(data)(natural) > 0 : degree === CRITICAL_SUCCESS;
  return { ...patch, [`flags.${ID}.isCritical`]: damage ? isCriticalDamage(damage) : attackIsCritical };
}
