/** The parts of dnd5e's API that the adapter uses. The system publishes no types. */
import type { Twice } from "../../rules/model/world";
import type { Patch } from "../../util/patch";
import type { TidyApi } from "./tidy";

export type D20Roll5e = Roll & {
  options: { advantageMode?: Twice; fateShards?: object };
  /** The message that it was posted in, on the client that rolled it. */
  parent?: ChatMessage.Implementation;
  /** Rebuilds the d20 and the formula from the options. */
  configureModifiers(): void;
};

export interface RollConfig {
  hookNames?: string[];
  subject?: Actor.Implementation | { actor?: Actor.Implementation | null };
  /** Set by Midi-QOL. With active defence the attack is never shown. */
  workflow?: { useActiveDefence?: boolean };
  /** Set on a save that this module rolls. */
  fateShards?: boolean;
}

export interface MessageConfig {
  create?: boolean;
  rollMode?: string;
  data?: object;
}

export type Message5e = ChatMessage.Implementation & {
  /** The messages of the rolls that were made from this card. */
  getAssociatedRolls(): ChatMessage.Implementation[];
};

export type Actor5e = Actor.Implementation & {
  rollSavingThrow(config: RollConfig, dialog: object, message: MessageConfig): Promise<D20Roll5e[] | null>;
  /** Changes nothing. False if another module calls it off. */
  calculateDamage(damages: object[], options: { multiplier: number }): { amount: number } | false;
};

export type System5e = typeof game.system & {
  dice: {
    /** Regroups rolls into one for each type of damage, also where a single term names its own. */
    aggregateDamageRolls(
      rolls: object[],
      options: object,
    ): { total: number; options: { type?: string; properties?: string[] } }[];
  };
};

declare global {
  interface CONFIG {
    DND5E: {
      abilities: Record<string, { label: string }>;
      /** A `pseudo` entry is listed with the conditions, though the rules do not call it one. */
      conditionTypes: Record<string, { name: string; pseudo?: boolean }>;
    };
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** After the dialog and before the dice. */
      "dnd5e.postD20TestRollConfiguration": (
        rolls: D20Roll5e[],
        config: RollConfig,
        dialog: object,
        message: MessageConfig,
      ) => void;
      /** After the save's message, and before `updates` is applied to the roller. */
      "dnd5e.rollDeathSave": (rolls: D20Roll5e[], details: { subject: Actor.Implementation; updates: Patch }) => void;
      /** `amount` is after resistances, and before temporary hit points and the floor at 0. */
      "dnd5e.preApplyDamage": (actor: Actor.Implementation, amount: number, updates: Patch, options: object) => void;
      "dnd5e.restCompleted": (actor: Actor.Implementation, result: { longRest: boolean }) => void;
      /** Before anything is reverted. */
      "dnd5e.revertOriginalForm": (form: Actor.Implementation) => void;
      "tidy5e-sheet.ready": (api: TidyApi) => void;
    }
  }
}
