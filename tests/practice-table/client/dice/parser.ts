import { CONFIG } from "../state";
import { type DiceTerm, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm } from "./terms";
import type { RollTerm } from "./terms";

/** Splits what a bracket holds at its top-level commas, and says where the bracket ends. */
function bracketed(text: string): { parts: string[]; end: number } | undefined {
  const parts: string[] = [];
  let [depth, start] = [0, 1];
  for (const { 0: mark, index } of text.matchAll(/[[({,})\]]/g)) {
    if ("[({".includes(mark)) depth++;
    else if (mark !== ",") depth--;
    if (depth === 0 || (depth === 1 && mark === ",")) {
      parts.push(text.slice(start, index).trim());
      start = index + 1;
    }
    if (depth === 0) return { parts, end: start };
  }
  return undefined;
}

function modifiersOf(text: string, type: typeof DiceTerm): string[] {
  const known = Object.keys(type.MODIFIERS).sort((a, b) => b.length - a.length);
  return text.match(new RegExp(`(?:${known.join("|")}|[a-z]+)[\\d<>=]*`, "gi")) ?? [];
}

export function parseFormula(formula: string): RollTerm[] {
  const terms: RollTerm[] = [];
  let rest = formula.trim();
  const fail = (): never => {
    throw new Error(`Cannot parse the formula "${formula}"`);
  };
  const take = (pattern: RegExp) => {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length ?? 0);
    return match;
  };

  function operand(): RollTerm {
    const dice = take(/^(\d*)d(\d+)([a-z][a-z\d<>=]*)?/i);
    if (dice) {
      const [, number = "", faces, modifiers = ""] = dice;
      const type = CONFIG.Dice.terms.d;
      return new type({ number: number === "" ? 1 : number, faces, modifiers: modifiersOf(modifiers, type) });
    }
    const number = take(/^\d*\.?\d+/);
    if (number) return new NumericTerm({ number: number[0] });
    const fn = take(/^[a-z]\w*(?=\()/i)?.[0];
    const isPool = rest.startsWith("{");
    const { parts, end } = (isPool || rest.startsWith("(") ? bracketed(rest) : undefined) ?? fail();
    rest = rest.slice(end);
    if (fn) return new FunctionTerm({ fn, terms: parts });
    if (!isPool) return new ParentheticalTerm({ term: parts.join() });
    return new PoolTerm({ terms: parts, modifiers: take(/^([a-z]+\d*)*/i)?.[0].match(/[a-z]+\d*/gi) ?? [] });
  }

  while (rest) {
    const product = terms.length ? take(/^\s*([*/])/)?.[1] : undefined;
    const signs = take(/^[\s+-]*/)?.[0].replace(/\s/g, "") ?? "";
    const negative = signs.split("-").length % 2 === 0;
    if (terms.length && !product && !signs) fail();
    if (product) terms.push(new OperatorTerm({ operator: product }));
    if (negative || (terms.length && !product)) terms.push(new OperatorTerm({ operator: negative ? "-" : "+" }));
    const term = operand();
    const flavor = take(/^\s*\[([^\]]*)\]/)?.[1];
    if (flavor) term.options.flavor = flavor;
    terms.push(term);
  }
  return terms;
}

/** Adds up evaluated terms, products before sums. */
export function sumTerms(terms: RollTerm[]): number {
  let [sum, product, sign, pending] = [0, 0, 1, "+"];
  for (const term of terms) {
    if (term instanceof OperatorTerm) {
      if (term.operator === "-") sign = -sign;
      if (term.operator === "*" || term.operator === "/") pending = term.operator;
      else pending ||= "+";
      continue;
    }
    const value = sign * Number(term.total);
    if (pending === "+") [sum, product] = [sum + product, value];
    else product = pending === "*" ? product * value : pending === "/" ? product / value : NaN;
    [sign, pending] = [1, ""];
  }
  if (Number.isNaN(sum + product)) throw new Error("The roll's terms do not add up to a number");
  return sum + product;
}
