import { type Data, deepClone } from "../../shared/objects";
import { lacks } from "../harsh";
import { CONFIG } from "../state";
import type { Roll } from "./roll";

export interface EvaluateOptions {
  minimize?: boolean;
  maximize?: boolean;
  allowInteractive?: boolean;
  strict?: boolean;
}

export interface DieResult {
  result: number;
  active?: boolean;
  discarded?: boolean;
  rerolled?: boolean;
  exploded?: boolean;
  count?: number;
}

function baseRoll(): typeof Roll {
  return CONFIG.Dice.rolls[0] ?? lacks("a class in CONFIG.Dice.rolls");
}

export const asRoll = (roll: unknown): Roll =>
  typeof roll === "string"
    ? baseRoll().create(roll)
    : "toJSON" in (roll as Data)
      ? (roll as Roll)
      : baseRoll().fromData(roll as Data);

export class RollTerm {
  static SERIALIZE_ATTRIBUTES: string[] = [];
  options: Data;
  _evaluated = false;

  constructor(data: Data = {}) {
    this.options = (data.options ?? {}) as Data;
  }

  /** A class that is not registered is read as a Die, as in Foundry. */
  static fromData(data: Data): RollTerm {
    const { termTypes, terms } = CONFIG.Dice;
    const type = termTypes[String(data.class)] ?? Object.values(terms).find(({ name }) => name === data.class) ?? Die;
    const term = new type(deepClone(data));
    term._evaluated = data.evaluated !== false;
    return term;
  }

  get expression(): string {
    return "";
  }
  get flavor(): string {
    return typeof this.options.flavor === "string" ? this.options.flavor : "";
  }
  get formula(): string {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }
  get total(): number | string | undefined {
    return undefined;
  }
  /** The dice in or under this term. */
  get dice(): DiceTerm[] {
    return [];
  }
  get isDeterministic(): boolean {
    return this.dice.length === 0;
  }

  /** Throws the dice at once; for a term with dice Foundry returns a promise, so await it. */
  evaluate(options: EvaluateOptions = {}): this | Promise<this> {
    this._evaluateNow(options);
    return this.isDeterministic ? this : Promise.resolve(this);
  }
  _evaluateNow(...args: [options: EvaluateOptions]): void;
  _evaluateNow(): void {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
  }

  toJSON(): Data {
    const data: Data = { class: this.constructor.name, options: this.options, evaluated: this._evaluated };
    for (const key of (this.constructor as typeof RollTerm).SERIALIZE_ATTRIBUTES) data[key] = Reflect.get(this, key);
    return JSON.parse(JSON.stringify(data)) as Data;
  }
}

export class NumericTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["number"];
  number: number;

  constructor(data: Data = {}) {
    super(data);
    this.number = Number(data.number);
  }
  override get expression(): string {
    return String(this.number);
  }
  override get total(): number {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["operator"];
  operator: string;
  override _evaluated = true;

  constructor(data: Data = {}) {
    super(data);
    this.operator = String(data.operator);
  }
  override get expression(): string {
    return ` ${this.operator} `;
  }
  override get total(): string {
    return this.expression;
  }
}

export class ParentheticalTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["term", "roll"];
  term: string;
  roll: Roll;

  constructor(data: Data = {}) {
    super(data);
    this.term = String(data.term);
    this.roll = asRoll(data.roll ?? this.term);
  }
  override get expression(): string {
    return `(${this.term})`;
  }
  override get total(): number | undefined {
    return this.roll.total;
  }
  override get dice(): DiceTerm[] {
    return this.roll.dice;
  }
  override _evaluateNow(options: EvaluateOptions): void {
    super._evaluateNow(options);
    this.roll._evaluateNow(options);
  }
}

/** Core's `k`, `kh`, `kl`, `d`, `dh` and `dl`, which dice and pools share. */
function keepOrDrop(results: DieResult[], modifier: string): void {
  const keeps = modifier.startsWith("k");
  const number = Number(/\d+/.exec(modifier) ?? 1);
  const active = results.filter((entry) => entry.active);
  const dropsHighest = modifier.startsWith(keeps ? "kl" : "dh");
  active.sort((a, b) => (dropsHighest ? b.result - a.result : a.result - b.result));
  const losers = active.slice(0, Math.max(keeps ? active.length - number : number, 0));
  for (const entry of losers) Object.assign(entry, { active: false, discarded: true });
}

/** A term that holds several rolls. */
class ListTerm extends RollTerm {
  terms: string[];
  rolls: Roll[];

  constructor(data: Data = {}) {
    super(data);
    this.terms = (data.terms ?? []) as string[];
    this.rolls = ((data.rolls ?? this.terms) as unknown[]).map(asRoll);
  }
  override get dice(): DiceTerm[] {
    return this.rolls.flatMap((roll) => roll.dice);
  }
  override _evaluateNow(options: EvaluateOptions): void {
    super._evaluateNow(options);
    for (const roll of this.rolls) roll._evaluateNow(options);
  }
}

/** `{a,b}kh`: the sum of the rolls that it keeps. Its stored results are trusted, whatever the rolls say. */
export class PoolTerm extends ListTerm {
  static override SERIALIZE_ATTRIBUTES = ["terms", "modifiers", "rolls", "results"];
  modifiers: string[];
  results: DieResult[];

  constructor(data: Data = {}) {
    super(data);
    this.modifiers = (data.modifiers ?? []) as string[];
    this.results = (data.results ?? []) as DieResult[];
  }
  override get expression(): string {
    return `{${this.terms.join(",")}}${this.modifiers.join("")}`;
  }
  override get total(): number | undefined {
    return this._evaluated
      ? this.results.reduce((sum, { active, result }) => sum + (active ? result : 0), 0)
      : undefined;
  }
  override _evaluateNow(options: EvaluateOptions): void {
    super._evaluateNow(options);
    this.results = this.rolls.map((roll) => ({ result: roll.total ?? 0, active: true }));
    for (const modifier of this.modifiers) {
      if (!/^[kd][hl]?\d*$/.test(modifier)) lacks(`the pool modifier "${modifier}"`);
      keepOrDrop(this.results, modifier);
    }
  }
}

/** `max(a,b)` and the other functions of `Math`. A stored result is trusted, whatever the function. */
export class FunctionTerm extends ListTerm {
  static override SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls", "result"];
  fn: string;
  result: number | undefined;

  constructor(data: Data = {}) {
    super(data);
    this.fn = String(data.fn);
    this.result = data.result as number | undefined;
  }
  override get expression(): string {
    return `${this.fn}(${this.terms.join(",")})`;
  }
  override get total(): number | undefined {
    return this.result;
  }
  override _evaluateNow(options: EvaluateOptions): void {
    super._evaluateNow(options);
    const fn = Reflect.get(Math, this.fn) as ((...values: number[]) => number) | undefined;
    this.result = (fn ?? lacks(`the dice function ${this.fn}`))(...this.rolls.map(({ total }) => total ?? 0));
  }
}

export class DiceTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results", "method"];
  /** A modifier's letters, and the method that is called with the whole modifier. */
  static MODIFIERS: Record<string, string> = {};
  number: number;
  faces: number;
  modifiers: string[];
  results: DieResult[];
  method: string | undefined;

  constructor(data: Data = {}) {
    super(data);
    this.number = Number(data.number ?? 1);
    this.faces = Number(data.faces ?? 6);
    this.modifiers = (data.modifiers ?? []) as string[];
    this.results = (data.results ?? []) as DieResult[];
    this.method = data.method as string | undefined;
    this._evaluated = this.results.length > 0;
  }

  get denomination(): string {
    return `d${String(this.faces)}`;
  }
  override get expression(): string {
    return `${String(this.number)}${this.denomination}${this.modifiers.join("")}`;
  }
  get values(): number[] {
    return this.results.filter(({ active }) => active).map(({ result, count }) => count ?? result);
  }
  override get total(): number | undefined {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }
  override get dice(): DiceTerm[] {
    return [this];
  }

  /** A small `u` gives a high face. */
  mapRandomFace(u: number): number {
    return Math.ceil((1 - u) * this.faces);
  }
  randomFace(): number {
    return this.mapRandomFace(CONFIG.Dice.randomUniform());
  }
  _throw({ minimize, maximize }: EvaluateOptions = {}): DieResult {
    const result = { result: minimize ? 1 : maximize ? this.faces : this.randomFace(), active: true };
    this.results.push(result);
    return result;
  }
  override _evaluateNow(options: EvaluateOptions): void {
    super._evaluateNow(options);
    if (this.number > 999) throw new Error("You may not evaluate a DiceTerm with more than 999 requested results");
    while (this.results.length < this.number) this._throw(options);
    for (const modifier of this.modifiers) {
      const name = (this.constructor as typeof DiceTerm).MODIFIERS[/^[a-z]+/i.exec(modifier)?.[0] ?? ""];
      if (!name) lacks(`the dice modifier "${modifier}"`);
      (Reflect.get(this, name) as (modifier: string) => void).call(this, modifier);
    }
  }
}

function matcher(modifier: string, fallback: number): (face: number) => boolean {
  const [, limit, sign = "=", value] = /^[a-z]+(\d+)?([<>]=?|=)?(\d+)?$/i.exec(modifier) ?? [];
  const target = Number(value ?? limit ?? fallback);
  return (face) => sign.includes(face < target ? "<" : face > target ? ">" : "=");
}

export class Die extends DiceTerm {
  static override MODIFIERS: Record<string, string> = {
    ...{ k: "keep", kh: "keep", kl: "keep", d: "drop", dh: "drop", dl: "drop" },
    ...{ r: "reroll", rr: "reroll", x: "explode", xo: "explode", min: "minimum", max: "maximum" },
  };

  keep(modifier: string): void {
    keepOrDrop(this.results, modifier);
  }
  drop(modifier: string): void {
    keepOrDrop(this.results, modifier);
  }
  /** Marks each matching result and throws one more die for it. With `repeats`, the new dice are looked at too. */
  #throwAgain(modifier: string, target: number, repeats: boolean, marks: Partial<DieResult>): void {
    const matches = matcher(modifier, target);
    let left = Number(/^[a-z]+(\d+)[<>=]/.exec(modifier)?.[1] ?? 1000);
    for (const entry of repeats ? this.results : [...this.results]) {
      if (!entry.active || !matches(entry.result) || left-- <= 0) continue;
      Object.assign(entry, marks);
      this._throw();
    }
  }
  reroll(modifier: string): void {
    this.#throwAgain(modifier, 1, modifier.startsWith("rr"), { active: false, rerolled: true });
  }
  explode(modifier: string): void {
    this.#throwAgain(modifier, this.faces, !modifier.startsWith("xo"), { exploded: true });
  }
  minimum(modifier: string): void {
    const count = Number(modifier.slice(3));
    for (const entry of this.results) if (entry.result < count) Object.assign(entry, { count, rerolled: true });
  }
  maximum(modifier: string): void {
    const count = Number(modifier.slice(3));
    for (const entry of this.results) if (entry.result > count) Object.assign(entry, { count, rerolled: true });
  }
}
