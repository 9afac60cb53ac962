import type { Draft } from "../../model/context";
import type { Offer } from "../../model/offer";

/** Throws a use's die. The first throw is the real one, if it has one. Any that a modifier adds is left to chance. */
export function throwerFor({ use }: Offer, { chance }: Draft, faces: number): () => number {
  const real = [use.face];
  return () => real.pop() ?? chance.die(faces);
}
