import type { Restock } from "../model/entry";
import { entryKey, type History, standing } from "../model/history";
import type { Table } from "../model/table";
import { negate, plus, type Shards, tally } from "../model/shards";
import { addDeeds, removeDeeds } from "./pouch";

/** Makes a change to the stock. The shards that leave it must be in the pouch. */
export function applyRestock(table: Table, { by, added, removed }: Restock): void {
  addDeeds(table, added);
  removeDeeds(table, removed);
  table.stock = plus(table.stock, { ...by, miraculous: 0 });
}

export const reverseOf = ({ by, added, removed }: Restock): Restock => ({
  by: negate(by),
  added: removed,
  removed: added,
});

export const deedsInPouch = (table: Table): string[] =>
  table.deeds.filter(({ holder }) => !holder).map(({ name }) => name);

/** Changes the stock by numbers alone. New Miraculous shards have no deed, and the newest are the first to go. */
export function restockBy(table: Table, by: Shards): Restock {
  const added = Array<string>(Math.max(0, by.miraculous)).fill("");
  const removed = by.miraculous < 0 ? deedsInPouch(table).slice(by.miraculous) : [];
  const restock = { by, added, removed };
  applyRestock(table, restock);
  return restock;
}

/** The change to the stock that adds one deed's shard. */
export const oneFor = (deed: string): Restock => ({ by: tally(["miraculous"]), added: [deed], removed: [] });

/** The deed of that name. Of several, it is the newest in this holder's hand, or without a holder, in the pouch. */
export function deedNamed(table: Table, name: string, holder?: string): Table["deeds"][number] | undefined {
  const namesakes = table.deeds.filter((deed) => deed.name === name);
  return namesakes.findLast((deed) => deed.holder === holder) ?? namesakes.at(-1);
}

/** The name that a deed has now, given the entry that added it. */
export const deedOf = (history: History, { id, text }: { id: string; text?: string }): string | undefined =>
  standing(history, entryKey(id), "renameDeed").at(-1)?.text ?? text;
