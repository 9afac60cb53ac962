import type { CommandOf } from "../commands";
import type { Decided, Draft } from "../model/context";
import type { Restock } from "../model/entry";
import type { Table } from "../model/records";
import { addDeeds, pouchOf, removeDeeds } from "./pouch";
import { covers, minus, negate, plus, type Shards, tally, withSome } from "../model/shards";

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

const deedsInPouch = (table: Table): string[] => table.deeds.filter(({ holder }) => !holder).map(({ name }) => name);

/** Changes the stock by numbers alone. New Miraculous shards have no deed, and the newest are the first to go. */
export function restockBy(table: Table, by: Shards): Restock {
  const added = Array<string>(Math.max(0, by.miraculous)).fill("");
  const removed = by.miraculous < 0 ? deedsInPouch(table).slice(by.miraculous) : [];
  const restock = { by, added, removed };
  applyRestock(table, restock);
  return restock;
}

export function setStock({ table }: Draft, command: CommandOf<"setStock">): Decided {
  const stock = withSome(table.stock, command.stock);
  const by = minus(stock, table.stock);
  if (!covers(pouchOf(table), negate(by))) return "pouch-short";
  return { type: "setStock", stock, restock: restockBy(table, by) };
}

const oneFor = (deed: string): Restock => ({ by: tally(["miraculous"]), added: [deed], removed: [] });

/** Puts a Miraculous shard in the pouch, named for a great deed. */
export function addMiraculous({ table, entry }: Draft, { deed }: CommandOf<"addMiraculous">): Decided {
  const text = deed.trim();
  const restock = oneFor(text);
  applyRestock(table, restock);
  entry.writes.push({ type: "card", doc: "" });
  return { type: "addMiraculous", text, restock };
}

/** Takes a deed's shard out of the game. It must be in the pouch. */
export function removeDeed({ table }: Draft, { deed }: CommandOf<"removeDeed">): Decided {
  if (!table.deeds.some(({ name }) => name === deed)) return "invalid:deed";
  if (!deedsInPouch(table).includes(deed)) return "shard-drawn";
  const restock = reverseOf(oneFor(deed));
  applyRestock(table, restock);
  return { type: "removeDeed", text: deed, restock };
}

/** The deed of that name. Of several, it is the newest in this holder's hand, or without a holder, in the pouch. */
export function deedNamed(table: Table, name: string, holder?: string): Table["deeds"][number] | undefined {
  const namesakes = table.deeds.filter((deed) => deed.name === name);
  return namesakes.findLast((deed) => deed.holder === holder) ?? namesakes.at(-1);
}

export function renameDeed({ table }: Draft, { deed: was, to, holder }: CommandOf<"renameDeed">): Decided {
  const deed = deedNamed(table, was, holder);
  const text = to.trim();
  if (!deed) return "invalid:deed";
  if (text === was) return "no-effect";
  deed.name = text;
  return { type: "renameDeed", text, was, deedHolder: deed.holder };
}
