import type { Data } from "../../client/index";

export const signed = (value: number): string => (value < 0 ? "" : "+") + String(value);

interface ModifierData {
  slug?: string;
  label: string;
  modifier: number;
  type?: string;
  predicate?: (string | { not: string })[];
}

export class Modifier {
  slug: string;
  label: string;
  modifier: number;
  type: string;
  predicate: NonNullable<ModifierData["predicate"]>;
  enabled = true;

  constructor({ slug, label, modifier, type = "untyped", predicate = [] }: ModifierData) {
    this.slug = slug ?? label.toLowerCase().replace(/\W+/g, "-");
    this.label = label;
    this.modifier = modifier;
    this.type = type;
    this.predicate = predicate;
  }
  test(options: Set<string>): void {
    this.enabled = this.predicate.every((one) => (typeof one === "string" ? options.has(one) : !options.has(one.not)));
  }
  toObject(): Data {
    return Object.fromEntries(Object.entries(this));
  }
}

export class CheckModifier {
  readonly slug: string;
  readonly modifiers: Modifier[] = [];

  constructor(slug: string, statistic: { modifiers: Modifier[] }, extra: Modifier[] = []) {
    this.slug = slug;
    for (const modifier of [...statistic.modifiers, ...extra]) this.push(modifier);
  }
  /** A second modifier with the same slug is dropped. */
  push(modifier: Modifier): void {
    if (!(modifier instanceof Modifier)) throw new Error("A check takes only instances of Modifier");
    if (!this.modifiers.some(({ slug }) => slug === modifier.slug)) this.modifiers.push(modifier);
  }
  calculateTotal(options: Set<string>): void {
    for (const modifier of this.modifiers) modifier.test(options);
  }
  get totalModifier(): number {
    return this.modifiers.reduce((sum, { enabled, modifier }) => sum + (enabled ? modifier : 0), 0);
  }
}
