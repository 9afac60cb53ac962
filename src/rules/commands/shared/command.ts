import * as v from "valibot";
import type { Decided, Draft } from "../../model/context";
import type { Entry } from "../../model/entry";
import type { Creature } from "../../model/world";
import type { Reversal } from "./reversal";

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
