/** The parts of the system's code that the adapter calls, and its hooks. */

/** A `D20RollPF` before it is evaluated. Its first term is always the d20. */
export interface Check {
  isStatic: boolean;
  options: Record<string, unknown>;
  terms: [{ formula: string; number: number; modifiers: string[] }];
  addBonus(formula: string): void;
  resetFormula(): void;
  evaluate: (options?: object) => unknown;
}

/** What a check was asked for with. The system hands on any option that it does not know. */
interface CheckOptions {
  speaker?: ChatMessage.SpeakerData;
  chatMessage?: boolean;
  subject?: object;
  /** The uuid of the card that asked for it. */
  reference?: string;
  fateShardsUnattended?: boolean;
}

/** One thing that an item can do, such as an attack. */
export interface Action {
  actor?: Actor.Implementation | null;
  isCombatManeuver?: boolean;
  ability?: { critMult?: number | null };
  critConfirmBonus?: string;
  getRollData?(): Record<string, unknown>;
}

/** One use of an action, from its dialog to its card. */
export interface ActionUse {
  action: Action;
  shared: { targets?: { document: { uuid: string } }[] };
}

/** How damage is applied to one creature. It loses the value times the ratio, less the reduction. */
export interface DamageOptions {
  value?: number;
  ratio?: number;
  reduction?: number;
  asNonlethal?: boolean;
  /** The card whose button was pressed, or its uuid, and the attack that the button is in. */
  message?: ChatMessage.Implementation;
  reference?: string;
  attackIndex?: number;
}

/** What the system adds to its actors. */
export interface ActorMembers {
  setConditions(conditions: Record<string, boolean>): Promise<unknown>;
  rollSavingThrow(save: string, options: CheckOptions & Record<string, unknown>): Promise<unknown>;
}

/** The global `pf1`. */
export interface SystemApi {
  config: { savingThrows: Record<string, string> };
  registry: { conditions: { has(id: string): boolean } };
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** After a check's dialog, and not at all if that is cancelled. */
      pf1PreD20Roll: (roll: Check, options: CheckOptions) => void;
      pf1CreateActionUse: (use: ActionUse) => void;
      /** Before each attack and each confirmation. One `data` serves them all. */
      pf1PreAttackRoll: (
        action: Action,
        config: object,
        data: { d20?: string },
        rollOptions: object,
        parts: string[],
      ) => void;
      pf1AttackRoll: (action: Action) => void;
      pf1PostActionUse: (use: ActionUse, message: ChatMessage.Implementation | null) => void;
      /** On the applying client, before hit points change. */
      pf1ApplyDamage: (actor: Actor.Implementation, options: DamageOptions) => void;
      pf1ApplyDamageTargetOptions: (
        dialog: { extraOptions?: DamageOptions },
        target: object,
        options: DamageOptions,
      ) => void;
      pf1ActorRest: (actor: Actor.Implementation, options: { restoreDailyUses?: boolean }) => void;
    }
  }
}
