/** What dnd5e, and this module, keep in the options of a roll. The system saves them with it. */
import { isSetAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import { worth } from "../d20/die-modifiers";
import { d20Of, type RollData } from "../d20/roll-data";

interface RollOptions {
  rollType?: string;
  /** The DC, or the AC where exactly one token was targeted. */
  target?: number;
  /** The type of damage. */
  type?: string;
  isCritical: boolean;
  fateShards: {
    /** The armed effects that went into it. */
    armed: string[];
    /** For a death save: the counters before it, and how many of each end the saves. */
    success?: number;
    failure?: number;
    successLimit?: number;
    failureLimit?: number;
    /** The outcome that it was shifted to. */
    degree?: number;
  };
}

export const optionsOf = ({ options }: { options?: unknown } = {}): RollOptions => ({
  rollType: stringAt(options, "rollType"),
  target: numberAt(options, "target"),
  type: stringAt(options, "type"),
  isCritical: isSetAt(options, "isCritical"),
  fateShards: {
    armed: stringsAt(options, "fateShards.armed"),
    success: numberAt(options, "fateShards.success"),
    failure: numberAt(options, "fateShards.failure"),
    successLimit: numberAt(options, "fateShards.successLimit"),
    failureLimit: numberAt(options, "fateShards.failureLimit"),
    degree: numberAt(options, "fateShards.degree"),
  },
});

/** Tells whether a face would be a critical (1) or a fumble (-1). The system goes by its worth after any minimum. */
export function extremesOf(roll: RollData): (face: number) => -1 | 0 | 1 {
  const die = d20Of(roll)?.die;
  const critical = numberAt(die?.options, "criticalSuccess") ?? numberAt(roll.options, "criticalSuccess") ?? 20;
  const fumble = numberAt(die?.options, "criticalFailure") ?? numberAt(roll.options, "criticalFailure") ?? 1;
  return (face) => {
    const value = worth(die ?? {}, face);
    return value >= critical ? 1 : value <= fumble ? -1 : 0;
  };
}
