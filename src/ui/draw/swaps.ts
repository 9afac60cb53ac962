import type { Snapshot } from "../../foundry/read/snapshot";
import { GM } from "../../rules/model/fields";
import { handOf, pouchOf } from "../../rules/pouch/pouch";
import { type Gem, gemsOf } from "../words/text";
import { isDrawing } from "./follow-deals";

/** The shards that the GM may trade a Miraculous one for. */
export function swapsOf({ table, user, settings }: Snapshot): Gem[] {
  if (!user.gm || !settings.shards) return [];
  const hasDrawnMiraculous = handOf(table, GM).miraculous > 0 && !isDrawing(GM);
  return hasDrawnMiraculous ? gemsOf({ ...pouchOf(table), miraculous: 0 }) : [];
}
