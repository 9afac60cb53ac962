import type { Change } from "../../rules/ledger/writes";
import type { Twice } from "../../rules/world";
import { at, listAt, numberAt } from "../../util/unknown";

export interface DieResult {
  result: number;
  active?: boolean;
  discarded?: boolean;
  rerolled?: boolean;
  count?: number;
}

export interface Term {
  class: string;
  options?: Record<string, unknown>;
  evaluated?: boolean;
  number?: number;
  faces?: number;
  operator?: string;
  modifiers?: string[];
  results?: DieResult[];
}

/** An evaluated roll as Foundry stores it. */
export interface RollData {
  class: string;
  options?: Record<string, unknown>;
  formula: string;
  terms: Term[];
  total: number;
  evaluated?: boolean;
}

/** Reads a stored roll, given as JSON or as data. The result is a copy. */
export function parseRoll(stored: unknown): RollData | undefined {
  try {
    const data: unknown = JSON.parse(typeof stored === "string" ? stored : JSON.stringify(stored));
    const terms = listAt(data, "terms");
    const sound = (term: unknown): boolean =>
      !!term && Array.isArray(at(term, "modifiers") ?? []) && listAt(term, "results").every(Boolean);
    const whole = terms.length && terms.every(sound) && typeof at(data, "formula") === "string";
    return whole && numberAt(data, "total") !== undefined ? (data as RollData) : undefined;
  } catch {
    return undefined;
  }
}

/** The roll's one d20 and the result that counts. A d20 that is summed with another, scaled or subtracted is none. */
export function d20Of({ terms }: RollData): { die: Term; results: DieResult[]; kept: DieResult } | undefined {
  const [die, another] = terms.filter((term) => term.faces === 20);
  if (!die || another) return undefined;
  const index = terms.indexOf(die);
  const results = listAt(die, "results") as DieResult[];
  const [kept, more] = results.filter((result) => at(result, "active") && !result.discarded);
  const added = (terms[index - 1]?.operator ?? "+") === "+" && "+-".includes(terms[index + 1]?.operator ?? "+");
  const counting = listAt(die, "modifiers").some((modifier) => /^(c[sf]|ms|even|odd)/.test(String(modifier)));
  return kept && !more && added && !counting && Number.isInteger(kept.result) ? { die, results, kept } : undefined;
}

/** The face that counts. */
export const naturalOf = (data: RollData): number | undefined => d20Of(data)?.kept.result;

const BETTER = /^(kh?|dl?|adv)\d*$/;
const WORSE = /^(kl|dh|dis)\d*$/;

/** Whether the d20 was rolled twice, and which way. */
export function twiceOf(data: RollData): Twice {
  const modifiers = d20Of(data)?.die.modifiers ?? [];
  return modifiers.some((m) => BETTER.test(m)) ? 1 : modifiers.some((m) => WORSE.test(m)) ? -1 : 0;
}

/** What a face is worth on a die with a `min` or `max` modifier. */
export function worth(die: Term, face: number): number {
  return (die.modifiers ?? []).reduce((value, modifier) => {
    const [, bound, limit] = /^(min|max)(\d+)$/.exec(modifier) ?? [];
    return bound ? Math[bound === "min" ? "max" : "min"](value, Number(limit)) : value;
  }, face);
}

// Initiative tiebreakers are fractions, which binary sums would leave with a tail.
const sum = (a: number, b: number): number => Math.round((a + b) * 1e6) / 1e6;

/** The total if another face counted. */
export function totalWith(data: RollData, face: number): number {
  const d20 = d20Of(data);
  return d20 ? sum(data.total, worth(d20.die, face) - (d20.kept.count ?? d20.kept.result)) : data.total;
}

/** Makes another of the d20's results the one that counts. */
function keep(data: RollData, kept: DieResult, next: DieResult, why: "discarded" | "rerolled"): void {
  data.total = totalWith(data, next.result);
  Object.assign(kept, { active: false, [why]: true });
  next.active = true;
  delete next.discarded;
}

/** Sets how many d20s the term and the formula say were thrown. */
function setTwice(data: RollData, die: Term, modifier?: string): void {
  const others = (die.modifiers ?? []).filter((m) => !BETTER.test(m) && !WORSE.test(m));
  die.modifiers = modifier ? [...others, modifier] : others;
  die.number = modifier ? 2 : 1;
  data.formula = data.formula.replace(/\d*d20[\w=<>]*/i, `${die.number}d20${die.modifiers.join("")}`);
}

/** A roll of one die that shows this face. */
export const dieRoll = (faces: number, face: number): RollData => ({
  class: "Roll",
  formula: `1d${faces}`,
  terms: [
    {
      class: "Die",
      options: {},
      evaluated: true,
      number: 1,
      faces,
      modifiers: [],
      results: [{ result: face, active: true }],
    },
  ],
  total: face,
  evaluated: true,
});

/** Adds a flat or rolled bonus to the end of a roll. */
export function addBonus(data: RollData, amount: number, flavor?: string, faces?: number): void {
  const operator = amount < 0 ? "-" : "+";
  const number = Math.abs(amount);
  data.terms.push(
    { class: "OperatorTerm", options: {}, evaluated: true, operator },
    {
      class: "NumericTerm",
      number,
      evaluated: true,
      ...(faces && dieRoll(faces, amount).terms[0]),
      options: { flavor },
    },
  );
  data.formula += ` ${operator} ${faces ? `1d${faces}` : number}${flavor ? `[${flavor}]` : ""}`;
  data.total = sum(data.total, amount);
}

/** The roll after one change. Modifiers, bonus dice and options stay (B1). `label` names a bonus. */
export function changeRoll(original: RollData, change: Change, label = ""): RollData {
  const data = JSON.parse(JSON.stringify(original)) as RollData;
  if (change.type === "bonus") addBonus(data, change.amount, label, change.faces);
  const d20 = d20Of(data);
  if (!d20) return data;
  const { die, results, kept } = d20;
  if (change.type === "die") {
    const { face } = change;
    const thrown: DieResult = { result: face, active: false, discarded: true };
    if (worth(die, face) !== face) thrown.count = worth(die, face);
    const wins = change.keep === "new" || (change.keep === "high" ? face > kept.result : face < kept.result);
    if (wins) keep(data, kept, thrown, change.reroll ? "rerolled" : "discarded");
    results.push(thrown);
    if (!change.reroll) setTwice(data, die, change.keep === "high" ? "kh" : "kl");
  } else if (change.type === "first") {
    // A `min` modifier marks the result it raised as rerolled, though that die still stands.
    const first = results.find((result) => !result.rerolled || result.count !== undefined) ?? kept;
    if (first !== kept) keep(data, kept, first, "discarded");
    setTwice(data, die);
  }
  return data;
}
