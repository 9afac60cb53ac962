/** The parts of the system's code that the adapter calls, and its hooks. */

/** `game.pf2e`. */
export interface SystemApi {
  Modifier: new (data: { slug: string; label: string; modifier: number; predicate: object[] }) => object;
  /** A test of roll options. As JSON it is the list of statements that it was made from. */
  Predicate: new (statements: unknown[]) => { test(options: Iterable<string>): boolean };
}

/** Called once a check is rolled. With `createMessage: false` the message is a draft, for the caller to post. */
export type CheckCallback = (roll: Roll, outcome: string | null, message: ChatMessage.Implementation) => unknown;

/** What `Check.roll` is told of a check. The system saves it on the card, with any fields that are added to it. */
export interface CheckContext {
  type?: string;
  actor?: { uuid: string };
  origin?: { actor?: { uuid: string } | null } | null;
  target?: { actor?: { uuid: string } | null } | null;
  options?: Iterable<string>;
  rollTwice?: string | false;
  createMessage?: boolean;
  substitutions?: { slug: string; selected: boolean; effectType: string }[];
  notes?: { predicate?: object; rule?: { item: { getRollOptions(prefix: string): string[] } } | null }[];
  dosAdjustments?: { adjustments: object; predicate?: object; options?: Iterable<string> }[];
  fateShards?: object;
}

/** A saving throw, as an actor's `saves` hold them. */
interface Statistic {
  label: string;
  roll(parameters: { callback: CheckCallback } & Record<string, unknown>): Promise<unknown>;
}

/** What the system adds to its actors. Only creatures have saves, and only familiars a master. */
export interface ActorMembers {
  saves?: Partial<Record<string, Statistic>>;
  master?: Actor.Implementation | null;
  hasCondition(...slugs: string[]): boolean;
  increaseCondition(slug: string, options: { value: number }): Promise<unknown>;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "pf2e.restForTheNight": (actor: Actor.Implementation) => void;
      /** The system's own reroll has thrown its die, and is about to replace the card. */
      "pf2e.reroll": (oldRoll: Roll) => void;
      renderCharacterSheetPF2e: (sheet: object, html: JQuery) => void;
      /** Toolbelt has rolled a save for a row. `data` is about to be stored on the card, and may still be changed. */
      "pf2e-toolbelt.rollSave": (save: { rollMessage: ChatMessage.Implementation; data: { roll: string } }) => void;
    }
  }
}
