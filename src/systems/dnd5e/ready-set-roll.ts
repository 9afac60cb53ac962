/** Ready Set Roll adds an attack and its damage to the item's card, and draws them from `rolls` on each render. */
import type { Patch } from "../../util/patch";
import type { Edit, MessageData } from "../adapter";
import { settingOf } from "../common/settings";
import { parseRoll, type RollData } from "../d20/roll-data";
import { activeResults, findDice, replaceInFormulas, setTotals } from "../d20/terms";
import { describeOrigin, type SystemMessage } from "./message-data";
import { extremesOf, optionsOf } from "./roll-options";

const ID = "ready-set-roll-5e";

/** Whether this is an item's card that Ready Set Roll draws. */
export const isQuickCard = ({ readySetRoll }: SystemMessage): boolean => !!readySetRoll?.quickRoll;

/** With its option for ordinary rolls, it moves an attack or damage into the item's card and deletes the message. */
export function isAboutToMove(message: SystemMessage): boolean {
  const movable = (message.rollType === "attack" || message.rollType === "damage") && !isQuickCard(message);
  return movable && !!describeOrigin(message)?.readySetRoll && !!settingOf(ID, "enableVanillaQuickRoll");
}

/** One of its options shows players the die of a foe's attack, but not the bonus. Odds would tell them. */
export const hidesFoesBonus = (message: SystemMessage): boolean =>
  isQuickCard(message) && !!settingOf(ID, "enableHideFinalResult");

/** Its option to always roll several dice adds spares, in case of advantage, and sums them all. The first counts. */
export function withoutSpareDice(roll: RollData): RollData {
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

/** The card's own flag decides whether its Damage button rolls a critical hit, and then labels the damage. */
export function criticalFlag(message: MessageData, { data, natural, degree }: Edit): Patch {
  const damage = message.rolls.map(parseRoll).find((roll) => roll?.class === "DamageRoll");
  const attackIsCritical = degree === null ? extremesOf(data)(natural) > 0 : degree > 2;
  return { "flags.rsr5e.isCritical": damage ? optionsOf(damage).isCritical : attackIsCritical };
}
