import { at, countAt } from "../../util/unknown";

/** The degrees of success, by the system's names, worst first. */
export const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];

const clamp = (degree: number): number => Math.max(0, Math.min(3, degree));

/** The degree that the die and the margin give, before any feat or trait has its say. */
export function plainDegree(natural: number, margin: number): number {
  const degree = margin >= 10 ? 3 : margin >= 0 ? 2 : margin > -10 ? 1 : 0;
  return clamp(degree + Number(natural === 20) - Number(natural === 1));
}

/** The one adjustment that the system applies to a degree. One step past either end is passed over. */
export function adjustmentOf(context: unknown, degree: number): unknown {
  const pastTheEnd = degree === 3 ? 1 : degree === 0 ? -1 : 0;
  return ["all", OUTCOMES[degree]]
    .map((key) => at(context, `dosAdjustments.${String(key)}`))
    .find((adjustment) => adjustment && at(adjustment, "amount") !== pastTheEnd);
}

/** A degree after its adjustment, which is a number of steps or the name of an outcome. */
export function adjusted(context: unknown, degree: number): number {
  const adjustment = adjustmentOf(context, degree);
  const named = OUTCOMES.indexOf(at(adjustment, "amount") as string);
  return named < 0 ? clamp(degree + countAt(adjustment, "amount")) : named;
}
