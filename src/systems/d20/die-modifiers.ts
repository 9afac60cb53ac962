/** What core's dice modifiers, such as `min10`, `r1` or `kh`, do to one d20. */
import type { Twice } from "../../rules/world";

/** One throw of a d20, with all that its modifiers made of it. */
export interface ThrownDie {
  /** The face that counts. */
  face: number;
  /** The faces that a reroll modifier threw away first. */
  rerolled?: number[];
  /** The faces that an exploding die added. */
  exploded?: number[];
}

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

/** How likely each face is to count on a new die, from 1 to 20. Reroll modifiers make some faces rare. */
export function faceChances(modifiers: string[]): number[] {
  let chances = Array.from({ length: 20 }, () => 1 / 20);
  for (const modifier of named(modifiers, "r", "rr")) {
    const staying = (chance: number, index: number): number => (matches(modifier, index + 1, 1) ? 0 : chance);
    for (let left = throwsOf(modifier); left > 0; left--) {
      const kept = chances.map(staying);
      const thrownAgain = 1 - kept.reduce((sum, chance) => sum + chance);
      chances = kept.map((chance) => chance + thrownAgain / 20);
    }
  }
  return chances;
}
