import type { Chance } from "../rules/model/context";

/** Foundry's own source of chance. A die thrown here never prompts anyone. */
export const chance: Chance = {
  pick: ({ length }) => Math.floor(CONFIG.Dice.randomUniform() * length),
  die: (faces) => new foundry.dice.terms.Die({ faces }).randomFace(),
};
