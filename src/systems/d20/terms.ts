/** The terms of a stored roll: how they nest in brackets, pools and functions, and what they add up to. */
import type { Twice } from "../../rules/model/world";
import { at, listAt, numberAt } from "../../util/unknown";
import { keeps } from "./die-modifiers";

export interface DieResult {
  result: number;
  active?: boolean;
  discarded?: boolean;
  rerolled?: boolean;
  exploded?: boolean;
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
  /** The faces of a die, or the totals of a pool's rolls. */
  results?: DieResult[];
  /** What brackets hold, as a formula and as a roll. */
  term?: string;
  roll?: RollData;
  /** What a pool or a function holds, as formulas and as rolls. */
  terms?: string[];
  rolls?: RollData[];
  /** A function's name and value. */
  fn?: string;
  result?: number;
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

/** A term, and the roll that it stands in. */
interface Place {
  roll: RollData;
  term: Term;
}

/** The way to a term inside a roll: each term that encloses it, outermost first, and then the term itself. */
export type Path = Place[];

const isTerm = (term: unknown): boolean =>
  !!term && Array.isArray(at(term, "modifiers") ?? []) && listAt(term, "results").every(Boolean);

/** Whether data has all that the module reads of a roll. */
export function isRoll(data: unknown): data is RollData {
  const terms = listAt(data, "terms");
  const hasTerms = terms.length > 0 && terms.every(isTerm);
  return hasTerms && typeof at(data, "formula") === "string" && numberAt(data, "total") !== undefined;
}

const rollsIn = (term: Term): RollData[] => [term.roll, ...listAt(term, "rolls")].filter(isRoll);

/** The path to each die with this many faces, however deep. */
export const findDice = (roll: RollData, faces: number): Path[] =>
  roll.terms.flatMap((term): Path[] =>
    term.faces === faces
      ? [[{ roll, term }]]
      : rollsIn(term).flatMap((inner) => findDice(inner, faces).map((path) => [{ roll, term }, ...path])),
  );

/** The results of a die or a pool that count. */
export const activeResults = (term: Term): DieResult[] =>
  (listAt(term, "results") as DieResult[]).filter(({ active, discarded }) => active && !discarded);

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

// Initiative tiebreakers are fractions, which binary sums would leave with a tail.
export const addExactly = (a: number, b: number): number => Math.round((a + b) * 1e6) / 1e6;

function valueOf(term: Term): number {
  if (term.results) return sumOf(activeResults(term).map(({ count, result }) => count ?? result));
  return term.roll?.total ?? term.result ?? term.number ?? NaN;
}

/** The run of terms around this one that are multiplied together, with the signs before them. */
function productAround({ roll, term }: Place): Term[] {
  let run: Term[] = [];
  for (const next of roll.terms) {
    const startsAnother = (next.operator === "+" || next.operator === "-") && !run.at(-1)?.operator;
    if (startsAnother && run.includes(term)) break;
    run = startsAnother ? [next] : [...run, next];
  }
  return run;
}

/** What a product adds to its roll if one of its terms has this value. */
function productWith(place: Place, value: number): number {
  let [product, sign, operator] = [1, 1, "*"];
  for (const term of productAround(place)) {
    if (term.operator === "-") sign = -sign;
    else if (term.operator) operator = term.operator === "+" ? operator : term.operator;
    else {
      const factor = term === place.term ? value : valueOf(term);
      product = { "*": product * factor, "/": product / factor, "%": product % factor }[operator] ?? NaN;
    }
  }
  return sign * product;
}

/** Whether a pool or a function takes the highest (1) or the lowest (-1) of what it holds. */
export function choiceOf({ fn, modifiers = [] }: Term): Twice {
  if (fn) return fn === "max" ? 1 : fn === "min" ? -1 : 0;
  return modifiers.map(keeps).find(Boolean) ?? 0;
}

/** The one roll that such a pool or function took. */
export function chosenRoll(term: Term): RollData | undefined {
  if (term.fn) return term.rolls?.find(({ total }) => total === term.result);
  const [kept, another] = activeResults(term);
  return kept && !another ? term.rolls?.[term.results?.indexOf(kept) ?? 0] : undefined;
}

/** A d20 that lost to another is out for good, like the dropped die of `2d20kh`. So that choice is not made again. */
const isChoiceFinal = (term: Term): boolean => rollsIn(term).filter((roll) => findDice(roll, 20).length > 0).length > 1;

/** A pool's results if one of its rolls had another total. */
function poolResults(pool: Term, inner: RollData, total: number): DieResult[] {
  const results = (pool.results ?? []).map((old, i) => (pool.rolls?.[i] === inner ? { ...old, result: total } : old));
  const choice = choiceOf(pool);
  if (!choice || isChoiceFinal(pool)) return results;
  const kept = results.toSorted((a, b) => choice * (b.result - a.result)).slice(0, activeResults(pool).length);
  return results.map((entry) =>
    kept.includes(entry) ? { result: entry.result, active: true } : { ...entry, active: false, discarded: true },
  );
}

/** The value of brackets, a pool or a function if one of its rolls had another total. NaN where that is not known. */
function enclosingValue(term: Term, inner: RollData, total: number): number {
  if (term.roll || isChoiceFinal(term)) return total;
  if (term.fn) {
    const totals = rollsIn(term).map((roll) => (roll === inner ? total : roll.total));
    const fn: unknown = Reflect.get(Math, term.fn);
    return typeof fn === "function" ? Number(Reflect.apply(fn, Math, totals)) : NaN;
  }
  const onlyKeeps = (term.modifiers ?? []).every(keeps);
  return onlyKeeps ? valueOf({ ...term, results: poolResults(term, inner, total) }) : NaN;
}

/** The new value of each term along a path and the new total of its roll, if the last term had this value. */
function resultsAlong(path: Path, lastValue: number): { value: number; total: number }[] {
  const [place, ...rest] = path;
  if (!place) return [];
  const inner = resultsAlong(rest, lastValue);
  const value = rest[0] && inner[0] ? enclosingValue(place.term, rest[0].roll, inner[0].total) : lastValue;
  const gain = productWith(place, value) - productWith(place, valueOf(place.term));
  return [{ value, total: addExactly(place.roll.total, gain) }, ...inner];
}

/** The total of the whole roll if the term at the end of a path had this value. */
export const totalIf = (path: Path, value: number): number => resultsAlong(path, value)[0]?.total ?? NaN;

/** Brings every total around a term up to date. Call it just before the term itself is given this value. */
export function setTotals(path: Path, value: number): void {
  const results = resultsAlong(path, value);
  path.forEach(({ roll, term }, depth) => {
    const [own, inner, innerRoll] = [results[depth], results[depth + 1], path[depth + 1]?.roll];
    if (own) roll.total = own.total;
    if (!own || !inner || !innerRoll) return;
    if (term.fn) term.result = own.value;
    else if (term.results) term.results = poolResults(term, innerRoll, inner.total);
  });
}

/** Rewrites a piece of the formula, in each copy that the terms along a path keep. */
export function replaceInFormulas(path: Path, piece: string | RegExp, replacement: string): void {
  const replaced = (formula: string): string => formula.replace(piece, () => replacement);
  for (const { roll, term } of path) {
    roll.formula = replaced(roll.formula);
    if (typeof term.term === "string") term.term = replaced(term.term);
    if (term.terms) term.terms = term.terms.map(replaced);
  }
}
