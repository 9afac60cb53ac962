import type { Actor } from "./documents/actor";
import type { TokenDocument } from "./documents/scene";

export interface ActionContext {
  actor: Actor;
  token: TokenDocument;
  /** The tokens that the user is targeting. */
  targets: TokenDocument[];
}

export type Action = (context: ActionContext) => unknown;

/** What a system's `client.ts` hands to `startClient`. */
export interface SystemClient {
  /** Runs as the first `init` hook: set `CONFIG` classes, and register sheets, settings and further hooks. */
  init(): void;
  hitPoints(actor: Actor): { value: number; max: number } | undefined;
  attack: Action;
  save: Action;
  skill: Action;
  /** Rolls damage. */
  damage: Action;
  /** The context's actor is the victim. A negative amount heals. */
  applyDamage(context: ActionContext, amount: number): unknown;
  /** Further buttons, by label. */
  extraActions?: Record<string, Action>;
}
