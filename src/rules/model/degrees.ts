import type { D20Roll } from "./world";

/** The degrees of success, worst first. One step up or down is a difference of 1. */
export const CRITICAL_FAILURE = 0;
export const FAILURE = 1;
export const SUCCESS = 2;
export const CRITICAL_SUCCESS = 3;

/** The way in which its user wants a roll to move: +1 on an own roll, -1 on an opponent's. */
export const direction = ({ against }: { against?: boolean }): 1 | -1 => (against ? -1 : 1);

/** An outcome moved up or down, and kept within what the roll can be. */
export const shifted = (degree: number, by: number, [low, high]: readonly [number, number]): number =>
  Math.min(high, Math.max(low, degree + by));

/** A roll's outcome, or what it would be with another face or a further bonus. Null without a DC. */
export function outcomeOf(roll: D20Roll, face?: number, bonus?: number): number | null {
  const degree = roll.degree(face, bonus);
  return degree === null ? null : shifted(degree, roll.shift, roll.range);
}

/** The faces of a die, from 1 up. */
export const facesOf = (sides: number): number[] => Array.from({ length: sides }, (_, i) => i + 1);
