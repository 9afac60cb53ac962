import type { Chance } from "../rules/model/context";

/** Foundry's own source of chance. A die thrown here never prompts anyone. */
export const chance: Chance = {
  uniform: () => CONFIG.Dice.randomUniform(),
  die: (faces) => new foundry.dice.terms.Die({ faces }).randomFace(),
};
