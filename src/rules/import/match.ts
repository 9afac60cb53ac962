import type { Character } from "./campaign";

/** For the id of each character that is sought, the id of the one that it is taken for. */
export type Matches = ReadonlyMap<string, string>;

/** Names are typed anew in each world, so capitals, spacing and the way an accent is encoded do not count. */
const plain = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

export const isSameName = (a?: string, b?: string): boolean => !!a && !!b && plain(a) === plain(b);

/**
 * Finds each sought character among the candidates: by id, then by name and player, and last by name alone. Nobody is
 * matched twice, and where two would fit equally well, neither is guessed at.
 */
export function matchCharacters(sought: Character[], candidates: Character[]): Matches {
  const playsHere = (player?: string): boolean => candidates.some((other) => isSameName(other.player, player));
  const ways: ((a: Character, b: Character) => boolean)[] = [
    (a, b) => a.id === b.id,
    (a, b) => isSameName(a.name, b.name) && isSameName(a.player, b.player),
    // A user may go by another name in this world. If they are here, though, another player's namesake is not theirs.
    (a, b) => isSameName(a.name, b.name) && !(b.player && playsHere(a.player)),
  ];
  const matches = new Map<string, string>();
  for (const fits of ways) {
    const taken = new Set(matches.values());
    const free = candidates.filter(({ id }) => !taken.has(id));
    const pairs = sought
      .filter(({ id }) => !matches.has(id))
      .flatMap((one) => free.filter((other) => fits(one, other)).map((other) => [one.id, other.id] as const));
    for (const [from, to] of pairs) {
      if (pairs.filter((pair) => pair[0] === from || pair[1] === to).length === 1) matches.set(from, to);
    }
  }
  return matches;
}
