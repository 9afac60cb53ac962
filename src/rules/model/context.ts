import type { RuleReason } from "../../api-types";
import type { Effects } from "./effect";
import type { Entry, EntryBody, EntryCommon } from "./entry";
import type { History } from "./history";
import type { DealSettings } from "./rule-set";
import type { Table } from "./table";
import type { World } from "./world";

/** Why the rules say no. What follows `invalid:` names the input at fault. */
export type Refusal =
  | `invalid:${"actor" | "message" | "entry" | "ally" | "seats" | "stock" | "tier" | "choice" | "hero" | "holder"}`
  | `invalid:${"damage" | "points" | "deed" | "reward" | "name" | "effect" | "face"}`
  | RuleReason;

/** What a rule answers: a refusal, or nothing if all is well. */
export type Verdict = Refusal | undefined;

/** What a command comes to: a refusal, or what its entry says. */
export type Decided = Refusal | EntryBody;

export interface Settings extends DealSettings {
  shards: boolean;
  heroPoints: boolean;
  /** Players see neither the GM's hand nor the pouch. */
  hideGmHand: boolean;
}

/** All that a rule may read, and who is asking. */
export interface Context {
  table: Table;
  history: History;
  world: World;
  settings: Settings;
  /** Every effect, at this table's prices. */
  effects: Effects;
  /** With `rollsByHand`, Foundry lets them throw real dice. */
  user: { id: string; gm: boolean; rollsByHand?: boolean };
}

export interface Chance {
  /** The place of one item in a list, each with the same chance. */
  pick(list: readonly unknown[]): number;
  die(faces: number): number;
}

/** A command being decided. Rules change its own copy of the table, and add to its entry's writes. */
export interface Draft extends Context {
  entry: EntryCommon;
  chance: Chance;
}

/** A draft for rules that leave nothing to chance. */
export type Noting = Omit<Draft, "chance">;

/** The same facts, judged with a GM's rights: for what the module does by itself. */
export const asGm = <T extends Context>(context: T): T => ({ ...context, user: { ...context.user, gm: true } });

/** An accepted command: the table after it, and its line in the ledger. */
export interface Decision {
  table: Table;
  entry: Entry;
}
