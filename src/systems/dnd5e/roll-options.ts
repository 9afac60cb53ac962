/** What dnd5e, and this module, keep in the options of a roll. The system saves them with it. */
import * as v from "valibot";
import { listOf, maybeNumber, maybeText, shape, truthy } from "../common/shape";
import { worth } from "../d20/die-modifiers";
import { d20Of, type RollData } from "../d20/roll-data";

const thresholds = { criticalSuccess: maybeNumber, criticalFailure: maybeNumber };
const DieOptions = shape(thresholds);

const RollOptions = shape({
  ...thresholds,
  rollType: maybeText,
  /** The DC, or the AC where exactly one token was targeted. */
  target: maybeNumber,
  /** The type of damage. */
  type: maybeText,
  isCritical: truthy,
  fateShards: shape({
    /** The armed effects that went into it. */
    armed: listOf(v.string()),
    /** For a death save: the counters before it, and how many of each end the saves. */
    success: maybeNumber,
    failure: maybeNumber,
    successLimit: maybeNumber,
    failureLimit: maybeNumber,
    /** The outcome that it was shifted to. */
    degree: maybeNumber,
  }),
});
export type RollOptions = v.InferOutput<typeof RollOptions>;

export const optionsOf = (roll?: { options?: unknown }): RollOptions => v.parse(RollOptions, roll?.options);

/** Tells whether a face would be a critical (1) or a fumble (-1). The system goes by its worth after any minimum. */
export function extremesOf(roll: RollData): (face: number) => -1 | 0 | 1 {
  const die = d20Of(roll)?.die;
  const [own, shared] = [v.parse(DieOptions, die?.options), optionsOf(roll)];
  const critical = own.criticalSuccess ?? shared.criticalSuccess ?? 20;
  const fumble = own.criticalFailure ?? shared.criticalFailure ?? 1;
  return (face) => {
    const value = worth(die ?? {}, face);
    return value >= critical ? 1 : value <= fumble ? -1 : 0;
  };
}
