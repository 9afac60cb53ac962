import * as v from "valibot";
import type { Decided, Draft, Refusal } from "../../model/context";
import type { Entry, EntryOf } from "../../model/entry";
import type { Creature } from "../../model/world";

/** The keys, from `model/keys.ts`, by which an entry and others depend on each other. */
export interface Touches {
  /** What it changed. Its own id, its stored `touches` and its shards count without being listed. */
  changes?: string[];
  /** What it went by, so that it cannot stand if an earlier change to one of these is undone. */
  needs?: string[];
}

/** How an entry is taken back. Its writes, and the shards in its `ShardChanges`, go back by themselves. */
export interface Reversal<E = Entry> {
  /**
   * The GM can undo it until the next session starts, or until the one after that. With `never`, it goes only along
   * with an earlier entry that it depends on.
   */
  reach: "session" | "next-session" | "never";
  /** It never goes along with an earlier entry. If it depends on one, that one cannot be undone, for this reason. */
  blocks?: Refusal;
  /** Without this, a use that depends on it goes along. With it, the undo is refused for the reason given. */
  ifUsed?(use: EntryOf<"use">): Refusal;
  /** Says no for an entry that an old version saved without what its undo needs. */
  isComplete?(entry: E): boolean;
  touches?(entry: E): Touches;
  /** Puts back whatever else it changed on the table. All that depended on it has been taken back first. */
  takeBack?(draft: Draft, entry: E): void;
}

/** The `ifUsed` of an entry that can give both shards and points. */
export const whatWasUsed = ({ pay }: EntryOf<"use">): Refusal => (pay ? "shard-drawn" : "points-used");

type Shape<T extends string, F extends v.ObjectEntries> = v.StrictObjectSchema<
  { type: v.LiteralSchema<T, undefined> } & F,
  undefined
>;

/** What is checked before a command is asked. Unless it says otherwise, it is the GM's alone. */
export interface Conditions {
  /** A player may send it, for an `actor` of their own. Without that field, it must check whose business it is. */
  anyone?: true;
  /** It is refused while shards are turned off. */
  needsShards?: true;
  /** It is refused while hero points are turned off, or unless its `actor` has a record that can be read. */
  needsRecord?: true;
}

/** One thing that can be asked of the rules. */
interface Definition<T extends string, F extends v.ObjectEntries> extends Conditions {
  type: T;
  /** The fields of a request. Creatures and messages are named by id. */
  fields: F;
  /** Changes the draft, or refuses. A request that has the field `actor` comes with that creature. */
  decide(
    draft: Draft,
    request: v.InferOutput<Shape<T, F>>,
    actor: F extends { actor: unknown } ? Creature : undefined,
  ): Decided;
  /** How the entries of this same type are taken back. Without it they cannot be undone, and depend on nothing. */
  undo?: Reversal<Extract<Entry, { type: T }>>;
}

/** Makes a command from its definition, by adding the schema that a request must pass. */
export const command = <T extends string, F extends v.ObjectEntries>(
  definition: Definition<T, F>,
): Definition<T, F> & { shape: Shape<T, F> } => ({
  ...definition,
  shape: v.strictObject({ type: v.literal(definition.type), ...definition.fields }),
});
