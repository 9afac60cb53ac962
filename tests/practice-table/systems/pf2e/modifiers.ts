import type { Data } from "../../client/index";
import { Predicate, type Statement } from "./predicate";

export const signed = (value: number): string => (value < 0 ? "" : "+") + String(value);

interface ModifierData {
  slug?: string;
  label: string;
  modifier: number;
  type?: string;
  predicate?: Statement[];
}

export class Modifier {
  slug: string;
  label: string;
  modifier: number;
  type: string;
  predicate: NonNullable<ModifierData["predicate"]>;
  enabled = true;
  ignored = false;

  constructor({ slug, label, modifier, type = "untyped", predicate = [] }: ModifierData) {
    this.slug = slug ?? label.toLowerCase().replace(/\W+/g, "-");
    this.label = label;
    this.modifier = modifier;
    this.type = type;
    this.predicate = predicate;
  }
  test(options: Set<string>): void {
    this.enabled = !this.ignored && new Predicate(this.predicate).test(options);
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
