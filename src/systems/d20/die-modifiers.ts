/** What core's dice modifiers, such as `min10`, `r1` or `kh`, do to one d20. */
import type { ThrownDie } from "../../rules/model/writes";
import type { Twice } from "../../rules/model/world";

interface Modifier {
  name: string;
  /** How often it may act: the 2 of `rr2<5`. */
  limit?: number;
  comparison: string;
  target?: number;
}

/** A modifier such as `rr<21` would never stop by itself. */
const MOST_THROWS = 100;

function parse(text: string): Modifier {
  const [, name = "", first, comparison, second] = /^([a-z]+)(\d+)?([<>=]+)?(\d+)?/.exec(text.toLowerCase()) ?? [];
  const [limit, target] = (comparison ? [first, second] : [undefined, first]).map((digits) =>
    digits === undefined ? undefined : Number(digits),
  );
  return { name, limit, comparison: comparison ?? "=", target };
}

function matches({ comparison, target }: Modifier, face: number, defaultTarget: number): boolean {
  const difference = face - (target ?? defaultTarget);
  return comparison.includes(difference < 0 ? "<" : difference > 0 ? ">" : "=");
}

/** What one modifier has a face count as, if it changes that. */
function countAs(modifier: Modifier, face: number): number | undefined {
  const { name, comparison, target = face } = modifier;
  if (name === "min") return face < target ? target : undefined;
  if (name === "max") return face > target ? target : undefined;
  if (name === "cs") return Number(matches(modifier, face, 20));
  if (name === "ms") return comparison.startsWith("<") ? target - face : face - target;
  // These count failures or parity, so that a higher face is no better.
  return ["cf", "df", "sf", "even", "odd"].includes(name) ? NaN : undefined;
}

/** What a face adds to the total on a die with these modifiers. NaN where they make it no check. */
export const worth = ({ modifiers = [] }: { modifiers?: string[] }, face: number): number =>
  modifiers.reduce((value, text) => countAs(parse(text), face) ?? value, face);

/** Whether a modifier keeps the better of several results (1), the worse (-1), or chooses none. */
export function keeps(modifier: string): Twice {
  if (/^(kh?|dl?|adv)\d*$/i.test(modifier)) return 1;
  return /^(kl|dh|dis)\d*$/i.test(modifier) ? -1 : 0;
}

const throwsOf = ({ name, limit }: Modifier): number =>
  name === "r" || name === "xo" ? 1 : Math.min(limit ?? MOST_THROWS, MOST_THROWS);

const named = (modifiers: string[], ...names: string[]): Modifier[] =>
  modifiers.map(parse).filter(({ name }) => names.includes(name));

/** Throws one new d20 as a die with these modifiers would be thrown. */
export function throwDie(modifiers: string[], d20: () => number): ThrownDie {
  const rerolled: number[] = [];
  const exploded: number[] = [];
  let face = d20();
  for (const modifier of named(modifiers, "r", "rr")) {
    for (let left = throwsOf(modifier); left > 0 && matches(modifier, face, 1); left--) {
      rerolled.push(face);
      face = d20();
    }
  }
  for (const modifier of named(modifiers, "x", "xo")) {
    for (let left = throwsOf(modifier); left > 0 && matches(modifier, exploded.at(-1) ?? face, 20); left--) {
      exploded.push(d20());
    }
  }
  return { face, ...(rerolled.length > 0 && { rerolled }), ...(exploded.length > 0 && { exploded }) };
}

/** The faces that can count on a new die, all equally likely. Where a modifier rerolls some, the others repeat. */
export function likelyFaces(modifiers: string[]): number[] {
  const all = Array.from({ length: 20 }, (_, i) => i + 1);
  const [modifier] = named(modifiers, "r", "rr");
  if (!modifier) return all;
  const staying = all.filter((face) => !matches(modifier, face, 1));
  if (throwsOf(modifier) > 1 && staying.length) return staying;
  return all.flatMap((first) => (staying.includes(first) ? all.map(() => first) : all));
}
