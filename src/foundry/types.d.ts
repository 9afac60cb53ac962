import type { SettingValues } from "./settings";

type Namespaced<T> = { [K in keyof T & string as `fate-shards.${K}`]: T[K] };

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    /** Hooks that the League's types lack: core's, and one of Dice So Nice. */
    interface HookConfig {
      /** The shape of an entry differs between Foundry 13 and 14. */
      getChatMessageContextOptions: (log: unknown, entries: object[]) => void;
      /** For ApplicationV1 sheets. */
      renderActorSheet: (sheet: { document: Actor.Implementation }) => void;
      renderActorSheetV2: (sheet: { document: Actor.Implementation }) => void;
      clientSettingChanged: (key: string) => void;
      renderPlayers: (list: unknown, element: HTMLElement) => void;
      /** The token may still be on its way. */
      moveToken: (
        token: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
        user: User.Implementation,
      ) => void;
      /** A listener may change the decision. */
      diceSoNiceMessageProcessed: (messageId: string, decision: { willTrigger3DRoll: boolean }) => void;
    }
  }
}

declare global {
  // Code that can run before `setup` checks for itself; the practice table starts in stages to hold it to that.
  interface AssumeHookRan {
    ready: never;
  }

  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- its keys are those that settings.ts registers
  interface SettingConfig extends Namespaced<SettingValues> {}

  /** The module reads its flags as unknown data. These are the documents that it creates with some. */
  interface FlagConfig {
    ChatMessage: { "fate-shards"?: Record<string, unknown> };
    JournalEntryPage: { "fate-shards"?: Record<string, unknown> };
  }
}
