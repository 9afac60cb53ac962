/**
 * An entry as a page of the journal holds it: JSON, under its id. One that is only for reading leaves out each field
 * that follows from the others, and is known by having no `id`. This is a saved format, so what follows from what is fixed.
 */
import type { Entry, EntryOf } from "../../rules/model/entry";
import { negate, tally } from "../../rules/model/shards";

type Fields = Record<string, unknown>;

/** A use is paid from the hand of whoever made it, or else from the GM's, and that hand loses what was paid. */
function impliedByUse({
  who,
  holder = who.id,
  pay,
}: Pick<EntryOf<"use">, "who" | "pay"> & { holder?: string }): Fields {
  const payer = holder === "gm" ? { id: "gm", name: "GM" } : who;
  return { holder: who.id, ...(pay?.length && { moves: [{ who: payer, by: negate(tally(pay)) }] }) };
}

const implied = (id: string, entry: Entry): Fields => ({
  ...{ id, writes: [], touches: [], readOnly: true },
  ...(entry.type === "use" && impliedByUse(entry)),
});

export function textOfEntry(entry: Entry): string {
  const leftOut = entry.readOnly ? implied(entry.id, entry) : {};
  const fields = Object.entries(entry).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(leftOut[key]));
  return JSON.stringify(Object.fromEntries(fields));
}

/** The whole entry, which has yet to be validated. Throws for some text that is none. */
export function entryInText(id: string, text: string): Entry {
  const stored = JSON.parse(text) as Entry;
  return Object.hasOwn(stored, "id") ? stored : Object.assign(implied(id, stored), stored);
}
