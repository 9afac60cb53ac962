import { CONFIG, type Data, escapeHTML, game, PoolTerm, Roll, RollTerm } from "../../client/index";
import { settings } from "./settings";

type RenderOptions = Parameters<Roll["render"]>[0];

export const gmOnly = (hidden: boolean): string => (hidden ? ' data-visibility="gm"' : "");

export class CheckRoll extends Roll {
  get degreeOfSuccess(): number | null {
    return (this.options.degreeOfSuccess as number | undefined) ?? null;
  }
  get isReroll(): boolean {
    return Boolean(this.options.isReroll);
  }
  get isRerollable(): boolean {
    return !this.isReroll && !this.dice.some(({ modifiers }) => modifiers.includes("kh") || modifiers.includes("kl"));
  }

  /** Both damage buttons are always there. Only the cue follows the degree of success. */
  override async render({ isPrivate = false }: RenderOptions = {}): Promise<string> {
    const { action, identifier, damaging, rollerId, showBreakdown = true } = this.options;
    const tooltip = isPrivate || !(showBreakdown || game.user.isGM) ? "" : await this.getTooltip();
    const button = (outcome: string, label: string, degree: number): string => {
      const cue = `<span class="cue"${gmOnly(!settings.metagame.results)}><i class="fa-solid fa-bullseye"></i></span>`;
      return `<button type="button" class="${outcome}" data-action="${String(action)}-damage" data-outcome="${outcome}">
        ${label}${this.degreeOfSuccess === degree && !isPrivate ? cue : ""}</button>`;
    };
    const buttons = `<div class="message-buttons" data-identifier="${escapeHTML(String(identifier))}">
      ${button("success", "Damage", 2)}${button("critical-success", "Critical", 3)}</div>`;
    return `<div class="dice-roll" data-action="expandRoll"><div class="dice-result">
      <div class="dice-formula"${gmOnly(!showBreakdown)}>${isPrivate ? "???" : escapeHTML(this._formula)}</div>
      ${tooltip}<h4 class="dice-total">${isPrivate ? "?" : String(this.total)}</h4></div></div>
      ${damaging && identifier && (rollerId === game.user.id || game.user.isGM) ? buttons : ""}`;
  }
}

/** One type of damage. Its `flavor` lists the type, and `healing` or `persistent` where they apply. */
export class DamageInstance extends Roll {
  constructor(formula = "", data: Data = {}, options: Data = {}) {
    super(formula, data, { flavor: /\[([^\]]+)\]$/.exec(formula)?.[1] ?? "", ...options });
  }
  get tags(): string[] {
    return String(this.options.flavor).split(",");
  }
  get type(): string {
    return this.tags.find((tag) => tag && !["damage", "healing", "persistent"].includes(tag)) ?? "untyped";
  }
  override _evaluateTotal(): number {
    return Math.floor(super._evaluateTotal());
  }
}

class InstancePool extends PoolTerm {}

/** The system's terms for brackets and arithmetic. They are only ever read back from a stored roll. */
class StoredTerm extends RollTerm {
  constructor(readonly stored: Data = {}) {
    super(stored);
  }
  override get dice(): Roll["dice"] {
    return ([this.stored.term ?? this.stored.operands ?? []].flat() as Data[]).flatMap(
      (t) => RollTerm.fromData(t).dice,
    );
  }
  override toJSON(): Data {
    return this.stored;
  }
}

const APPLY = [
  [1, "Damage", "heart-crack"],
  [0.5, "Half", "heart-crack"],
  [2, "Double", "burst"],
] as const;

export class DamageRoll extends Roll {
  constructor(formula = "", data: Data = {}, options: Data = {}) {
    super(formula.startsWith("{") ? formula : `{${formula}}`, data, options);
    const { terms } = this.terms[0] as PoolTerm;
    this.terms = [new InstancePool({ terms, rolls: terms.map((term) => new DamageInstance(term)) })];
  }
  get instances(): DamageInstance[] {
    return (this.terms[0] as InstancePool).rolls.filter((roll) => roll instanceof DamageInstance);
  }
  get kinds(): Set<string> {
    const kinds = this.instances.flatMap(({ tags }) => tags.filter((tag) => tag === "damage" || tag === "healing"));
    return new Set(kinds.length ? kinds : ["damage"]);
  }

  /** This very roll if nothing changes; else a new one, which knows nothing of this one's message or options. */
  alter(multiplier: number, addend: number): DamageRoll {
    if (multiplier === 1 && !addend) return this;
    const parts = this.instances.map((part, index) => {
      const amount = Math.floor((part.total ?? 0) * multiplier) + (index ? 0 : addend);
      return `${String(amount)}[${String(part.options.flavor) || "untyped"}]`;
    });
    return new DamageRoll(parts.join()).evaluateSync();
  }

  override async render({ isPrivate = false }: RenderOptions = {}): Promise<string> {
    if (isPrivate) return super.render({ isPrivate });
    const formula = this._formula.slice(1, -1).replace(/\[([^\]]+)\]/g, " $1");
    const choices = this.kinds.has("damage") ? APPLY : ([[-1, "Healing", "heart"]] as const);
    const buttons = choices.map(
      ([multiplier, label, icon]) =>
        `<button type="button" data-action="applyDamage" data-multiplier="${String(multiplier)}">
          <i class="fa-solid fa-${icon}"></i> ${label}</button>`,
    );
    return `<div class="dice-roll damage-roll" data-action="expandRoll"><div class="dice-result">
      <div class="dice-formula">${escapeHTML(formula)}</div>${await this.getTooltip()}
      <h4 class="dice-total">${String(this.total)}</h4></div></div>
      <section class="damage-application">${buttons.join("")}</section>`;
  }
}

export function registerRolls(): void {
  CONFIG.Dice.rolls.push(CheckRoll, DamageRoll, DamageInstance);
  Object.assign(CONFIG.Dice.termTypes, { InstancePool, Grouping: StoredTerm, ArithmeticExpression: StoredTerm });
}
