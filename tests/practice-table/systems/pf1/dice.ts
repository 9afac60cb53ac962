import {
  applyMode,
  CONFIG,
  currentMode,
  type Data,
  DialogV2,
  DiceTerm,
  Die,
  type EvaluateOptions,
  game,
  Hooks,
  mergeObject,
  NumericTerm,
  OperatorTerm,
  Roll,
} from "../../client/index";
import type { ChatMessage } from "../../client/index";
import { checkHtml, type StoredRoll } from "./markup";

export class RollPF extends Roll {}
export class DamageRoll extends RollPF {}

export const stored = (roll: Roll): StoredRoll => JSON.parse(JSON.stringify(roll)) as StoredRoll;

export class D20RollPF extends RollPF {
  constructor(formula?: string, data?: Data, options: Data = {}) {
    super(formula, data, { critical: 20, ...options });
    const [first] = this.terms;
    if (first instanceof DiceTerm) return;
    if (!(first instanceof NumericTerm)) throw new Error(`Invalid D20RollPF formula provided: ${this._formula}`);
    this.options.staticRoll = first.number;
    this.terms[0] = new Die({ faces: 20 });
  }

  get d20(): DiceTerm {
    return this.terms[0] as DiceTerm;
  }
  get isStatic(): boolean {
    return typeof this.options.staticRoll === "number";
  }
  get isCrit(): boolean {
    return Number(this.d20.total) >= Number(this.options.critical);
  }
  addBonus(formula: string): void {
    const terms = Roll.parse(formula, this.data);
    if (!(terms[0] instanceof OperatorTerm)) terms.unshift(new OperatorTerm({ operator: "+" }));
    this.terms.push(...terms);
    this.resetFormula();
  }

  /** Take 10 and Take 20 throw the die all the same, and overwrite its face. */
  override _evaluateNow(options: EvaluateOptions): this {
    super._evaluateNow(options);
    const kept = this.d20.results.find(({ active }) => active);
    if (this.isStatic && kept) kept.result = Number(this.options.staticRoll);
    this._total = this._evaluateTotal();
    return this;
  }

  override async toMessage(data: Data = {}, options: Data = {}): Promise<ChatMessage | Data | undefined> {
    if (!this._evaluated) await this.evaluate();
    const { subject, reference, rollMode = currentMode() } = options as D20Options;
    const system = { subject, reference, dc: this.options.dc };
    const content = checkHtml(stored(this));
    const base = mergeObject({ type: "check", author: game.user.id, content, system }, data);
    const message = applyMode({ ...base, rolls: [this] }, rollMode);
    const type = CONFIG.ChatMessage.documentClass;
    return options.create === false ? new type(message).toObject() : type.create(message);
  }
}

export interface D20Options extends Data {
  skipDialog?: boolean;
  dice?: string;
  bonus?: string;
  parts?: string[];
  flavor?: string;
  rollMode?: string;
  reference?: string;
  subject?: Record<string, string>;
  chatMessage?: boolean;
}

/** Asks for a stand-in for the d20 and a bonus. Null if the window is closed. */
export async function prompt(title: string, labels: string[], dice = "", bonus = "") {
  const value = (button: HTMLButtonElement, name: string) =>
    (button.form?.elements.namedItem(name) as HTMLInputElement).value;
  const answer = await DialogV2.wait({
    window: { title },
    classes: ["pf1", "roll-prompt"],
    content: `<label>Check override <input type="text" name="d20" value="${dice}" placeholder="1d20"></label>
      <label>Situational bonus <input type="text" name="bonus" value="${bonus}"></label>`,
    buttons: labels.map((label) => ({
      label,
      action: label,
      callback: (_: Event, button: HTMLButtonElement) => ({
        label,
        dice: value(button, "d20"),
        bonus: value(button, "bonus"),
      }),
    })),
  });
  return answer as { label: string; dice: string; bonus: string } | null;
}

export async function d20Roll(options: D20Options): Promise<ChatMessage | Data | undefined> {
  const { flavor = "", parts = [], dc, subject, reference, rollMode, speaker } = options;
  const answer = options.skipDialog
    ? { label: "Normal", dice: options.dice, bonus: options.bonus }
    : await prompt(flavor, ["Normal", "Take 10", "Take 20"], options.dice, options.bonus);
  if (!answer) return undefined;
  const staticRoll = Number(answer.label.slice("Take ".length)) || (options.staticRoll ?? null);
  const formula = [answer.dice?.length ? answer.dice : "1d20[Check]", ...parts].join(" + ");
  const roll = new D20RollPF(formula, {}, { flavor, dc, staticRoll });
  if (answer.bonus) roll.addBonus(answer.bonus);
  if (!Hooks.call("pf1PreD20Roll", roll, options)) return undefined;
  return roll.toMessage({ speaker }, { create: options.chatMessage, subject, reference, rollMode });
}
