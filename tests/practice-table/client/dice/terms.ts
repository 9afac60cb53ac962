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

/** `{a,b}`: the sum of several rolls. */
export class PoolTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["terms", "modifiers", "rolls", "results"];
  terms: string[];
  rolls: Roll[];
  readonly modifiers: string[] = [];

  constructor(data: Data = {}) {
    super(data);
    this.terms = (data.terms ?? []) as string[];
    this.rolls = ((data.rolls ?? this.terms) as unknown[]).map(asRoll);
  }
  get results(): DieResult[] {
    return this._evaluated ? this.rolls.map((roll) => ({ result: roll.total ?? 0, active: true })) : [];
  }
  override get expression(): string {
    return `{${this.terms.join(",")}}`;
  }
  override get total(): number | undefined {
    return this._evaluated ? this.results.reduce((sum, { result }) => sum + result, 0) : undefined;
  }
  override get dice(): DiceTerm[] {
    return this.rolls.flatMap((roll) => roll.dice);
  }
  override _evaluateNow(options: EvaluateOptions): void {
    super._evaluateNow(options);
    for (const roll of this.rolls) roll._evaluateNow(options);
  }
}

/** `max(a,b)` and the other functions of `Math`. A stored result is trusted, whatever the function. */
export class FunctionTerm extends PoolTerm {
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
    this.result = (fn ?? lacks(`the dice function ${this.fn}`))(...this.results.map(({ result }) => result));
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
    ...{ r: "reroll", min: "minimum", max: "maximum" },
  };

  #discard(count: (active: number) => number, lowest: boolean): void {
    const active = this.results.filter((entry) => entry.active);
    active.sort((a, b) => (lowest ? a.result - b.result : b.result - a.result));
    const losers = active.slice(0, Math.max(count(active.length), 0));
    for (const entry of losers) Object.assign(entry, { active: false, discarded: true });
  }
  keep(modifier: string): void {
    this.#discard((active) => active - Number(/\d+/.exec(modifier) ?? 1), !modifier.startsWith("kl"));
  }
  drop(modifier: string): void {
    this.#discard(() => Number(/\d+/.exec(modifier) ?? 1), !modifier.startsWith("dh"));
  }
  reroll(modifier: string): void {
    const matches = matcher(modifier, 1);
    const limit = Number(/^r(\d+)[<>=]/.exec(modifier)?.[1] ?? Infinity);
    for (const entry of this.results.filter(({ active, result }) => active && matches(result)).slice(0, limit)) {
      Object.assign(entry, { active: false, rerolled: true });
      this._throw();
    }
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
