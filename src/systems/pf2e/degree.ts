import { CRITICAL_FAILURE, CRITICAL_SUCCESS } from "../../rules/model/degrees";
import type { Adjustments } from "./data";

/** The degrees of success, by the system's names, worst first. */
export const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"] as const;

type DegreeName = (typeof OUTCOMES)[number];

const clamp = (degree: number): number => Math.max(CRITICAL_FAILURE, Math.min(CRITICAL_SUCCESS, degree));

/** The system's name for a degree. */
export const outcomeAt = (degree: number): DegreeName => OUTCOMES[clamp(degree)] ?? "failure";

/** The degree that the system calls by this name. */
export const degreeNamed = (name?: string): number | undefined =>
  [...OUTCOMES.keys()].find((degree) => OUTCOMES[degree] === name);

/** How a check came out. */
export interface CheckResult {
  /** The degree that the die and the margin give, before any feat or trait has its say. */
  plain: number;
  degree: number;
  /** The name of what adjusted it. */
  reason?: string;
}

function plainDegree(natural: number, margin: number): number {
  const degree = [-9, 0, 10].filter((threshold) => margin >= threshold).length;
  return clamp(degree + Number(natural === 20) - Number(natural === 1));
}

/** Works out a check as the system does. At most one adjustment applies, and one step past either end is passed over. */
export function resultOf(natural: number, margin: number, adjustments: Adjustments): CheckResult {
  const plain = plainDegree(natural, margin);
  const pastTheEnd = plain === CRITICAL_SUCCESS ? 1 : plain === CRITICAL_FAILURE ? -1 : 0;
  const adjustment = [adjustments.all, adjustments[outcomeAt(plain)]].find((one) => one && one.amount !== pastTheEnd);
  if (!adjustment) return { plain, degree: plain };
  const { amount, label } = adjustment;
  const degree = typeof amount === "number" ? clamp(plain + amount) : degreeNamed(amount);
  return { plain, degree: degree ?? plain, reason: label };
}

/** The system's word for a degree, such as "Critical Hit". */
export const degreeLabel = (degree: number, scope?: string): string =>
  game.i18n.localize(`PF2E.Check.Result.Degree.${scope === "attack" ? "Attack" : "Check"}.${outcomeAt(degree)}`);
