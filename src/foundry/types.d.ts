import type { TurnRef } from "../rules/model/places";
import type { SettingValues } from "./settings";

type Namespaced<T> = { [K in keyof T & string as `fate-shards.${K}`]: T[K] };

/** A flag that holds a record with a format number. It may be older or damaged, so it is read through `readFlag`. */
type SavedRecord = object | null;

/** The keys of the ledger's writes that a document has had, by the type of write. */
type AppliedKeys = Partial<Record<string, string[]>>;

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

  interface FlagConfig {
    Actor: {
      "fate-shards"?: {
        hero?: SavedRecord;
        hits?: SavedRecord;
        formerForms?: string[];
        done?: AppliedKeys;
      };
    };
    Combatant: {
      "fate-shards"?: {
        clock?: SavedRecord;
        waitingInitiative?: { from: number; to: number } | null;
        done?: AppliedKeys;
      };
    };
    ChatMessage: {
      "fate-shards"?: {
        /** The id of the ledger entry that this message announces. */
        entry?: string;
        /** The id of the use that bought this second saving throw. */
        retry?: string;
        /** The card that asks a GM which rules the table uses. */
        welcome?: boolean;
        /** The id of the hit that this message reports. */
        hit?: string;
        /** The turn in which it was rolled, and the uuids of the tokens that its author was targeting. */
        turn?: TurnRef | null;
        targets?: string[];
        /** The number of the session in which it was rolled. */
        session?: number;
        /** On a prompt for a concentration save in dnd5e: the hit that caused it, and whether that now deals nothing. */
        concentration?: { hit?: string; needless?: boolean };
        edits?: SavedRecord;
        done?: AppliedKeys;
      };
    };
    /** The way that it took on each Step or Stride, by the id of the use. */
    Token: { "fate-shards"?: { moves?: Record<string, object> } };
    JournalEntryPage: { "fate-shards"?: { ledger?: SavedRecord; discarded?: string } };
  }
}
