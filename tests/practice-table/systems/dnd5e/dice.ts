import { CONFIG, type Data, Die, type EvaluateOptions, NumericTerm, OperatorTerm, Roll } from "../../client/index";

const ADVANTAGE = /^(adv|dis)(\d*)$/;

/** `adv` and `dis` multiply the number of dice, and keep one set: an evaluated `2d20adv`, thrown again, sums two. */
export class BasicDie extends Die {
  static override MODIFIERS: Record<string, string> = { ...Die.MODIFIERS, adv: "advantage", dis: "advantage" };
  #setSize = 1;

  override _evaluateNow(options: EvaluateOptions): void {
    const modifier = this.modifiers.find((text) => ADVANTAGE.test(text));
    if (modifier) {
      this.#setSize = this.number;
      this.number *= 1 + (Number(modifier.slice(3)) || 1);
      this.modifiers = [modifier, ...this.modifiers.filter((text) => text !== modifier)];
    }
    super._evaluateNow(options);
  }

  advantage(modifier: string): void {
    const sign = modifier.startsWith("adv") ? 1 : -1;
    const sets = Object.values(Object.groupBy(this.results, (_, index) => Math.floor(index / this.#setSize)));
    const worth = (set: typeof this.results = []) => sign * set.reduce((sum, { result }) => sum + result, 0);
    for (const set of sets.sort((a, b) => worth(b) - worth(a)).slice(1)) {
      for (const result of set ?? []) Object.assign(result, { active: false, discarded: true });
    }
  }
}

export class D20Die extends BasicDie {}

export class BasicRoll extends Roll {
  /** The message that it was posted in, on the client that rolled it. */
  parent?: object;

  get isSuccess(): boolean {
    return typeof this.options.target === "number" && Number(this.total) >= this.options.target;
  }
  get isFailure(): boolean {
    return typeof this.options.target === "number" && !this.isSuccess;
  }
}

/** What a critical hit does to a damage roll. Every damage roll keeps this in its options, critical or not. */
export interface CriticalRules {
  multiplyNumeric?: boolean;
  powerfulCritical?: boolean;
  bonusDamage?: string;
}

export class DamageRoll extends BasicRoll {
  get isCritical(): boolean {
    return this.options.isCritical === true;
  }

  /** A term that a critical hit can change notes its plain number. The terms that it adds are marked. */
  configureDamage(): this {
    const { multiplyNumeric, powerfulCritical, bonusDamage } = this.options.critical as CriticalRules;
    let maximum = 0;
    for (const term of this.terms) {
      if (!(term instanceof Die || (term instanceof NumericTerm && multiplyNumeric))) continue;
      term.options.baseNumber = term.number;
      if (term instanceof Die && powerfulCritical) maximum += term.number * term.faces;
      else if (this.isCritical) term.number *= 2;
    }
    if (this.isCritical && maximum) this.#add(String(maximum), "criticalFlatBonus");
    if (this.isCritical && bonusDamage) this.#add(bonusDamage, "criticalBonusDamage");
    this.resetFormula();
    return this;
  }

  #add(formula: string, mark: string): void {
    const terms = [new OperatorTerm({ operator: "+" }), ...Roll.parse(formula)];
    for (const term of terms) term.options[mark] = true;
    this.terms.push(...terms);
  }
}

export class D20Roll extends BasicRoll {
  constructor(formula?: string, data?: Data, options?: Data) {
    super(formula, data, options);
    if (!this.options.configured) this.configureModifiers();
  }

  get d20(): D20Die | undefined {
    const [first] = this.terms;
    if (!(first instanceof Die)) return undefined;
    const die = first instanceof D20Die ? first : new D20Die(first.toJSON());
    return (this.terms[0] = die);
  }
  get hasAdvantage(): boolean {
    return this.options.advantageMode === 1;
  }
  get hasDisadvantage(): boolean {
    return this.options.advantageMode === -1;
  }
  /** By the die's own thresholds, and never without them. */
  get isCritical(): boolean {
    return Number(this.d20?.total) >= Number(this.d20?.options.criticalSuccess);
  }
  get isFumble(): boolean {
    return Number(this.d20?.total) <= Number(this.d20?.options.criticalFailure);
  }

  /** Rebuilds the d20 and the formula from the roll's options. */
  configureModifiers(): void {
    const { d20, options } = this;
    if (!d20) return;
    options.advantageMode ??= Number(options.advantage === true) - Number(options.disadvantage === true);
    d20.number = 1;
    d20.modifiers = [
      options.halflingLucky ? "r1=1" : [],
      this.hasAdvantage ? `adv${options.elvenAccuracy ? "2" : ""}` : this.hasDisadvantage ? "dis" : [],
      options.reliableTalent ? "min10" : [],
    ].flat();
    d20.options.advantageMode = options.advantageMode;
    for (const key of ["criticalSuccess", "criticalFailure", "target"])
      if (options[key]) d20.options[key] = options[key];
    this.resetFormula();
    options.configured = true;
  }
}

export function registerDice(): void {
  CONFIG.Dice.rolls = [BasicRoll, D20Roll, DamageRoll];
  CONFIG.Dice.terms.d = BasicDie;
  Object.assign(CONFIG.Dice, { BasicRoll, D20Die, D20Roll, DamageRoll });
}

/** One result for each type of damage. The real one makes rolls, and also parts terms that name a type of their own. */
export function aggregateDamageRolls(rolls: DamageRoll[]): { total: number; options: { type: unknown } }[] {
  return [...new Set(rolls.map(({ options }) => options.type))].map((type) => ({
    total: rolls.reduce((sum, { total = 0, options }) => sum + (options.type === type ? total : 0), 0),
    options: { type },
  }));
}
