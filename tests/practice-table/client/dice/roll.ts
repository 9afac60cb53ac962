import { type Data, deepClone, escapeHTML, getProperty } from "../../shared/objects";
import { applyMode, type ChatMessage, currentMode, modeOption } from "../documents/chat-message";
import { CONFIG, game, params } from "../state";
import { parseFormula, sumTerms } from "./parser";
import { type DiceTerm, type EvaluateOptions, OperatorTerm, RollTerm } from "./terms";

/** With `on`, a roll that allows interaction waits for physical dice that never come. */
export const manualDice = { on: params.get("dice") === "manual" };

export interface AnchorOptions {
  label?: string;
  attrs?: Record<string, string>;
  dataset?: Record<string, string>;
  classes?: string[];
}

function tooltipPart(die: DiceTerm): string {
  const faces = die.results.map(({ result, discarded, rerolled }) => {
    const marks = { discarded, rerolled, min: result === 1, max: result === die.faces };
    const classes = Object.entries(marks).flatMap(([name, on]) => (on ? name : []));
    return `<li class="${["roll die", die.denomination, ...classes].join(" ")}">${String(result)}</li>`;
  });
  return `<section class="tooltip-part"><div class="dice"><header class="part-header flexrow">
    <span class="part-formula">${escapeHTML(die.expression)}</span><span class="part-total">${String(die.total)}</span>
    </header><ol class="dice-rolls">${faces.join("")}</ol></div></section>`;
}

export class Roll {
  data: Data;
  options: Data;
  terms: RollTerm[];
  _formula: string;
  _total: number | undefined;
  _evaluated = false;

  constructor(formula = "", data: Data = {}, options: Data = {}) {
    if (typeof formula !== "string") throw new Error("The formula of a Roll must be a string");
    this.data = data;
    this.options = options;
    this.terms = Roll.parse(formula, data);
    this._formula = Roll.getFormula(this.terms);
  }

  static get defaultImplementation(): typeof Roll {
    return CONFIG.Dice.rolls[0] ?? Roll;
  }
  static create(formula: string, data?: Data, options?: Data): Roll {
    return new Roll.defaultImplementation(formula, data, options);
  }
  static replaceFormulaData(formula: string, data: Data): string {
    return formula.replace(/@([\w.-]*\w)/g, (_, path: string) => {
      const value = getProperty(data, path);
      return typeof value === "string" || typeof value === "number" ? String(value) : "0";
    });
  }
  static parse(formula: string, data: Data = {}): RollTerm[] {
    return parseFormula(Roll.replaceFormulaData(formula, data));
  }
  static validate(formula: string): boolean {
    try {
      return Roll.parse(formula).length > 0;
    } catch {
      return false;
    }
  }
  static getFormula(terms: RollTerm[]): string {
    return terms.reduce((text, term) => text + term.formula, "").trim();
  }

  /** The dice that this user throws by hand. */
  static identifyFulfillableTerms(terms: RollTerm[]): DiceTerm[] {
    return manualDice.on && game.user.can("MANUAL_ROLLS") ? terms.flatMap((term) => term.dice) : [];
  }

  /** Trusts the stored total. */
  static fromData(data: Data): Roll {
    const type = CONFIG.Dice.rolls.find(({ name }) => name === (data.class ?? this.name));
    if (!type && data.class !== "Roll") throw new Error(`Unable to recreate ${String(data.class)} instance`);
    const roll = new (type ?? Roll)(String(data.formula), {}, deepClone((data.options ?? {}) as Data));
    roll.terms = (data.terms as Data[]).map((term) => RollTerm.fromData(term));
    roll._evaluated = data.evaluated !== false;
    if (roll._evaluated) roll._total = data.total as number;
    return roll;
  }
  static fromJSON(json: string): Roll {
    return this.fromData(JSON.parse(json) as Data);
  }
  static fromTerms(terms: RollTerm[], options: Data = {}): Roll {
    if (!terms.every((term) => term instanceof RollTerm)) throw new Error("All terms must be RollTerm instances");
    const states = new Set(terms.filter((term) => !(term instanceof OperatorTerm)).map((term) => term._evaluated));
    if (states.size > 1) throw new Error("Roll.fromTerms needs terms that are all evaluated, or none evaluated");
    const roll = new this(Roll.getFormula(terms), {}, options);
    roll.terms = terms;
    roll._evaluated = states.has(true);
    if (roll._evaluated) roll._total = roll._evaluateTotal();
    return roll;
  }

  get formula(): string {
    return Roll.getFormula(this.terms);
  }
  get total(): number | undefined {
    return this._total;
  }
  get result(): string {
    return this.terms.map((term) => term.total).join("");
  }
  get dice(): DiceTerm[] {
    return this.terms.flatMap((term) => term.dice);
  }
  get isDeterministic(): boolean {
    return this.dice.length === 0;
  }

  resetFormula(): string {
    return (this._formula = this.formula);
  }
  clone(): this {
    return new (this.constructor as typeof Roll)(this._formula, this.data, this.options) as this;
  }
  reroll(options?: EvaluateOptions): Promise<this> {
    return this.clone().evaluate(options);
  }
  roll(options?: EvaluateOptions): Promise<this> {
    return this.evaluate(options);
  }
  async evaluate(options: EvaluateOptions = {}): Promise<this> {
    const prompts = options.allowInteractive !== false && Roll.identifyFulfillableTerms(this.terms).length > 0;
    await (prompts ? new Promise(() => undefined) : undefined);
    return this._evaluateNow(options);
  }
  evaluateSync(options: EvaluateOptions = {}): this {
    if (!this.isDeterministic && !options.minimize && !options.maximize) {
      throw new Error("This Roll contains terms that cannot be synchronously evaluated");
    }
    return this._evaluateNow(options);
  }
  _evaluateNow(options: EvaluateOptions): this {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    for (const term of this.terms) if (!term._evaluated) term._evaluateNow(options);
    this._total = this._evaluateTotal();
    return this;
  }
  _evaluateTotal(): number {
    return sumTerms(this.terms);
  }

  getTooltip(): Promise<string> {
    const parts = this.dice.map(tooltipPart).join("");
    return Promise.resolve(`<div class="dice-tooltip"><div class="wrapper">${parts}</div></div>`);
  }
  async render({ flavor, isPrivate = false }: { flavor?: string; isPrivate?: boolean } = {}): Promise<string> {
    if (!this._evaluated) await this.evaluate({ allowInteractive: !isPrivate });
    const label = isPrivate ? undefined : (flavor ?? (this.options.flavor as string | undefined));
    return `<div class="dice-roll" data-action="expandRoll">${label ? `<div class="dice-flavor">${escapeHTML(label)}</div>` : ""}
      <div class="dice-result"><div class="dice-formula">${isPrivate ? "???" : escapeHTML(this._formula)}</div>
      ${isPrivate ? "" : await this.getTooltip()}
      <h4 class="dice-total">${isPrivate ? "?" : String(Math.round((this.total ?? 0) * 100) / 100)}</h4></div></div>`;
  }
  toAnchor({ label, attrs = {}, dataset = {}, classes = [] }: AnchorOptions = {}): HTMLAnchorElement {
    const anchor = document.createElement("a");
    anchor.classList.add("inline-roll", "inline-result", ...classes);
    for (const [name, value] of Object.entries(attrs)) anchor.setAttribute(name, value);
    Object.assign(anchor.dataset, {
      tooltipText: this.formula,
      roll: encodeURIComponent(JSON.stringify(this)),
      ...dataset,
    });
    anchor.innerHTML = '<i class="fa-solid fa-dice-d20" inert aria-hidden="true"></i>';
    anchor.append(`${label ? `${label}: ` : ""}${String(this.total)}`);
    return anchor;
  }

  /** Applies this client's own mode unless the options name one. */
  async toMessage(data: Data = {}, options: Data = {}): Promise<ChatMessage | Data | undefined> {
    const mode = modeOption(options) ?? currentMode();
    if (!this._evaluated) await this.evaluate({ allowInteractive: !mode.startsWith("blind") });
    const base = { author: game.user.id, content: String(this.total), sound: CONFIG.sounds.dice };
    const message = applyMode({ ...base, ...data, rolls: [this] }, mode);
    const type = CONFIG.ChatMessage.documentClass;
    return options.create === false ? new type(message).toObject() : type.create(message);
  }

  toJSON(): Data {
    const { options, _formula: formula, _total: total, _evaluated: evaluated } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms, total, evaluated };
  }
}
