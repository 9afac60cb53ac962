/** What dnd5e keeps in the options of a roll. The module adds its own under `fateShards`, and both are saved with it. */
import { isSetAt, numberAt, stringAt } from "../../util/unknown";
import { worth } from "../d20/die-modifiers";
import { d20Of, type RollData } from "../d20/roll-data";

export const damageTypeOf = (roll: RollData): string | undefined => stringAt(roll, "options.type");

export const isCriticalDamage = (roll: RollData): boolean => isSetAt(roll, "options.isCritical");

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
