import type { Snapshot } from "../../foundry/read/snapshot";
import { handOf } from "../../rules/pouch/pouch";
import { isDrawing } from "../draw/follow-deals";
import { type Gem, gemsOf } from "../words/text";

/** The shards in a hand or in the pouch, and the deeds of its Miraculous ones. For the partial `draw/drawn`. */
export type Held<G = Gem> = { drawing: true } | { gems: G[]; deeds: string[] };

/** The named deeds in a hand, or with no holder in the pouch. */
export const deedsOf = ({ table }: Snapshot, holder?: string): string[] =>
  table.deeds.flatMap((deed) => (deed.holder === holder && deed.name) || []);

/** Nothing at a table that plays without shards. A hand that is still being drawn tells only that. */
export function heldBy(context: Snapshot, holder: string): Held | undefined {
  if (!context.settings.shards) return undefined;
  if (isDrawing(holder)) return { drawing: true };
  return { gems: gemsOf(handOf(context.table, holder)), deeds: deedsOf(context, holder) };
}
