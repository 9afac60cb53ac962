/** Finds the d20 in a stored roll, and makes to it the changes that players buy. */
import type { Change, ThrownDie } from "../../rules/model/writes";
import type { Twice } from "../../rules/model/world";
import { keeps, worth } from "./die-modifiers";
import {
  activeResults,
  addExactly,
  choiceOf,
  chosenRoll,
  type DieResult,
  findDice,
  isRoll,
  type Path,
  replaceInFormulas,
  type RollData,
  setTotals,
  type Term,
  totalIf,
} from "./terms";

export type { DieResult, RollData, Term };

/** The d20 of a roll. */
interface D20 {
  die: Term;
  results: DieResult[];
  /** The result that counts. */
  kept: DieResult;
  path: Path;
  /** The way to the pool or function that chose it over other d20s, as in `{1d20,1d20}kh`. */
  chosenBy?: Path;
}

/** Reads a stored roll, given as JSON or as data. The result is a copy. */
export function parseRoll(stored: unknown): RollData | undefined {
  try {
    const data: unknown = JSON.parse(typeof stored === "string" ? stored : JSON.stringify(stored));
    return isRoll(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Of several d20s, the one that was chosen. They must be the alternatives of one pool or function. */
function chosenAmong(paths: Path[]): Pick<D20, "path" | "chosenBy"> | undefined {
  const [first = []] = paths;
  const depth = first.findLastIndex(({ term }, i) => paths.every((path) => path[i]?.term === term));
  const chooser = first[depth]?.term;
  const alternatives = new Set(paths.map((path) => path[depth + 1]?.roll));
  if (!chooser || !choiceOf(chooser) || alternatives.size !== paths.length) return undefined;
  const path = paths.find((candidate) => candidate[depth + 1]?.roll === chosenRoll(chooser));
  return path && { path, chosenBy: path.slice(0, depth + 1) };
}

/** The roll's one d20, wherever it stands. One that is summed with another is none, nor one whose high faces are worse. */
export function d20Of(data: RollData): D20 | undefined {
  const paths = findDice(data, 20);
  const found = paths.length > 1 ? chosenAmong(paths) : paths[0] && { path: paths[0] };
  const die = found?.path.at(-1)?.term;
  if (!found || !die) return undefined;
  const counting = activeResults(die);
  const [kept] = counting;
  const isOneDie = counting.slice(0, -1).every(({ exploded }) => exploded);
  const higherIsBetter = totalIf(found.path, worth(die, 20)) >= totalIf(found.path, worth(die, 1));
  const wasThrown = !!kept && Number.isInteger(kept.result);
  if (!wasThrown || !isOneDie || !higherIsBetter) return undefined;
  return { ...found, die, results: die.results ?? [], kept };
}

/** The face that counts. */
export const naturalOf = (data: RollData): number | undefined => d20Of(data)?.kept.result;

/** Whether the d20 was rolled twice, and which way. */
export function twiceOf(data: RollData): Twice {
  const d20 = d20Of(data);
  return d20 ? choiceOf(d20.chosenBy?.at(-1)?.term ?? d20.die) : 0;
}

/** The total if another face counted. */
export function totalWith(data: RollData, face: number): number {
  const d20 = d20Of(data);
  return d20 ? totalIf(d20.path, worth(d20.die, face)) : data.total;
}

/** Makes these results count in place of those that do. */
function keep({ die, path }: D20, next: DieResult[], why: "discarded" | "rerolled"): void {
  const value = next.reduce((sum, { result }) => sum + worth(die, result), 0);
  setTotals(path, value);
  for (const old of activeResults(die)) {
    Object.assign(old, { active: false, [why]: true });
    // A result that is marked as rerolled and has a count is one that `min` raised, and still stands.
    if (why === "rerolled") delete old.count;
  }
  for (const result of next) {
    result.active = true;
    delete result.discarded;
  }
}

/** Sets how many d20s the term and the formula say were thrown. */
function setTwice({ die, path }: D20, modifier?: "kh" | "kl"): void {
  const others = (die.modifiers ?? []).filter((other) => !keeps(other));
  die.modifiers = modifier ? [...others, modifier] : others;
  die.number = modifier ? 2 : 1;
  replaceInFormulas(path, /\d*d20(?!\d)[\w=<>]*/i, `${die.number}d20${die.modifiers.join("")}`);
}

/** A new die's results, as yet discarded: its face, and then any that it exploded into. */
const resultsOf = (die: Term, { face, exploded = [] }: ThrownDie): DieResult[] =>
  [face, ...exploded].map((result, i) => ({
    result,
    active: false,
    discarded: true,
    ...(worth(die, result) !== result && { count: worth(die, result) }),
    ...(i < exploded.length && { exploded: true }),
  }));

/** Adds a reroll, or the second die of rolling twice. */
function addDie(d20: D20, change: Extract<Change, { type: "die" }>): void {
  const { face, rerolled = [] } = change;
  const thrown = resultsOf(d20.die, change);
  const wins = { new: true, high: face > d20.kept.result, low: face < d20.kept.result }[change.keep];
  if (wins) keep(d20, thrown, change.reroll ? "rerolled" : "discarded");
  d20.results.push(...rerolled.map((result) => ({ result, active: false, rerolled: true })), ...thrown);
  if (!change.reroll) setTwice(d20, change.keep === "high" ? "kh" : "kl");
}

/** Leaves a pool or function that chose among d20s with only its first roll. */
function keepFirstRoll(path: Path): void {
  const chooser = path.at(-1)?.term;
  const first = chooser?.rolls?.[0];
  if (!chooser || !first) return;
  setTotals(path, first.total);
  replaceInFormulas(path, chooser.terms?.join(",") ?? "", first.formula);
  const value = chooser.fn ? { result: first.total } : { results: [{ result: first.total, active: true }] };
  Object.assign(chooser, { terms: [first.formula], rolls: [first], ...value });
}

/** Has the first die thrown count, as when rolling twice is cancelled. */
function keepFirstDie(d20: D20): void {
  // A `min` modifier marks the result it raised as rerolled, though that die still stands.
  const first = d20.results.find((result) => !result.rerolled || result.count !== undefined) ?? d20.kept;
  if (first !== d20.kept) keep(d20, [first], "discarded");
  setTwice(d20);
}

const dieTerm = (faces: number, face: number): Term => ({
  class: "Die",
  options: {},
  evaluated: true,
  number: 1,
  faces,
  modifiers: [],
  results: [{ result: face, active: true }],
});

/** A roll of one die that shows this face. */
export const dieRoll = (faces: number, face: number): RollData => ({
  class: "Roll",
  formula: `1d${faces}`,
  terms: [dieTerm(faces, face)],
  total: face,
  evaluated: true,
});

/** Adds a flat or rolled bonus to the end of a roll. */
export function addBonus(data: RollData, amount: number, flavor?: string, faces?: number): void {
  const operator = amount < 0 ? "-" : "+";
  const number = Math.abs(amount);
  const bonus = faces ? dieTerm(faces, amount) : { class: "NumericTerm", number, evaluated: true };
  data.terms.push({ class: "OperatorTerm", options: {}, evaluated: true, operator }, { ...bonus, options: { flavor } });
  data.formula += ` ${operator} ${faces ? `1d${faces}` : number}${flavor ? `[${flavor}]` : ""}`;
  data.total = addExactly(data.total, amount);
}

/** The roll after one change. Its modifiers, bonus dice and options stay. `label` names a bonus. */
export function changeRoll(original: RollData, change: Change, label = ""): RollData {
  const data = JSON.parse(JSON.stringify(original)) as RollData;
  if (change.type === "bonus") addBonus(data, change.amount, label, change.faces);
  const d20 = d20Of(data);
  if (d20 && change.type === "die") addDie(d20, change);
  if (d20 && change.type === "first") {
    if (d20.chosenBy) keepFirstRoll(d20.chosenBy);
    else keepFirstDie(d20);
  }
  return data;
}
