/**
 * What damage would come to as a critical hit, or as a plain one. The system keeps a table's rules for critical hits in the
 * options of every damage roll, and on each term that they can change, its plain number.
 */
import type { DamageFacts } from "../../rules/model/world";
import { at, countAt, numberAt, stringAt } from "../../util/unknown";
import type { RollData, Term } from "../d20/roll-data";
import { activeResults, setTotals } from "../d20/terms";
import { isCriticalDamage } from "./roll-options";

/** A number, and the faces of dice that are still to be thrown and added. */
interface Amount {
  fixed: number;
  dice: number[];
}

const sum = (amounts: Amount[]): Amount => ({
  fixed: amounts.reduce((total, { fixed }) => total + fixed, 0),
  dice: amounts.flatMap(({ dice }) => dice),
});

const diceOf = (count: number, faces: number): number[] => Array.from({ length: count }, () => faces);

/** What a term of a critical hit would be worth on a plain hit, if that differs. The extra dice are thrown last. */
function plainValue(term: Term): number | undefined {
  if (term.operator) return undefined;
  if (term.options?.criticalFlatBonus || term.options?.criticalBonusDamage) return 0;
  const plain = numberAt(term.options, "baseNumber");
  if (!term.faces) return plain;
  const faces = activeResults(term).map(({ result, count }) => count ?? result);
  return faces.slice(0, plain ?? Math.ceil(faces.length / 2)).reduce((total, face) => total + face, 0);
}

function asPlain(critical: RollData): Amount {
  const roll = structuredClone(critical);
  for (const [index, term] of roll.terms.entries()) {
    const number = plainValue(term);
    if (number === undefined) continue;
    setTotals([{ roll, term }], number);
    roll.terms[index] = { class: "NumericTerm", number };
  }
  return { fixed: Math.max(0, roll.total), dice: [] };
}

/** What a critical hit adds to one term. The first term also gets any bonus dice, such as those of Savage Attacks. */
function gainOf({ faces, number = 0 }: Term, index: number, rules: unknown): Amount {
  const extraTimes = (numberAt(rules, "multiplier") ?? 2) - 1;
  if (!faces) return { fixed: at(rules, "multiplyNumeric") ? number * extraTimes : 0, dice: [] };
  const maximised = at(rules, "powerfulCritical") ? number : 0;
  const thrown = Math.max(0, number * extraTimes - maximised) + (index ? 0 : countAt(rules, "bonusDice"));
  return { fixed: maximised * faces, dice: diceOf(thrown, faces) };
}

/** One part of a weapon's extra critical damage, if it is a number or plain dice. */
function bonusOf(part: string): Amount | undefined {
  const match = /^(\d*)(?:d(\d+))?$/.exec(part.replace(/\[.*\]/, "").trim());
  if (!match) return undefined;
  const [, count = "", faces] = match;
  return faces ? { fixed: 0, dice: diceOf(Number(count || 1), Number(faces)) } : { fixed: Number(count), dice: [] };
}

/** Whether a roll only adds plain dice, and adds or subtracts numbers. */
const isPlainSum = ({ terms }: RollData): boolean =>
  terms.every(
    ({ operator = "+", modifiers }, i) =>
      !modifiers?.length && (operator === "+" || (operator === "-" && !terms[i + 1]?.faces)),
  );

/** Undefined where only the system can tell, by rolling it again. */
function asCritical(roll: RollData): Amount | undefined {
  const rules = roll.options?.critical;
  const bonuses = (stringAt(rules, "bonusDamage") ?? "").split("+").map(bonusOf);
  if (!isPlainSum(roll) || !bonuses.every((bonus) => bonus !== undefined)) return undefined;
  const gains = roll.terms.map((term, index) => {
    const gain = gainOf(term, index, rules);
    return roll.terms[index - 1]?.operator === "-" ? { ...gain, fixed: -gain.fixed } : gain;
  });
  return sum([{ fixed: roll.total, dice: [] }, ...gains, ...bonuses]);
}

/** Whether a card's damage is critical, and what it would be otherwise. */
export function criticalFacts(rolls: RollData[]): Pick<DamageFacts, "critical" | "otherTotal"> {
  const critical = rolls.some(isCriticalDamage);
  const amounts = rolls.map(critical ? asPlain : asCritical);
  return { critical, otherTotal: amounts.every((amount) => amount !== undefined) ? sum(amounts) : null };
}
