/** The ledger's journal is a document like any other, so a GM can delete it. Its lines can then be put back. */
import type { Entry } from "../../rules/model/entry";
import { changed } from "../changed";
import { election } from "../election/serving-tab";
import { messenger } from "../transport/channel";
import { allPages, bookOf, entriesOn, JOURNAL_ID } from "../storage/journal";
import type { Page } from "../storage/pages";
import { saved, store } from "../storage/store";
import type { ExportFile } from "./export-file";

/** The pages that were deleted since this tab was loaded. */
const deletedPages: Page[] = [];

/** The pages of the ledger that other journal entries hold. One that a player could have written to is passed over. */
const strayPages = (): Page[] =>
  game.journal
    .filter((other) => other.id !== JOURNAL_ID && !other.hasPlayerOwner)
    .flatMap((other) => other.pages.filter((page) => !page.hasPlayerOwner));

/** The ledger as far as it can be pieced together from every page that is to hand, oldest first. */
function linesOnPages(): Entry[] {
  const pages = [...deletedPages, ...strayPages(), ...allPages()]
    .filter((page) => bookOf(page) === saved().book)
    .map((page) => entriesOn(page) ?? [])
    .sort(([a], [b]) => (a?.time ?? 0) - (b?.time ?? 0));
  return [...new Map(pages.flat().map((entry) => [entry.id, entry])).values()];
}

const isMissing = ({ id }: Entry): boolean => !store.history.get(id);

/** How many of the missing lines this tab could put back without a file. */
export const recoverableLines = (): number => linesOnPages().filter(isMissing).length;

/** Writes the start of the ledger anew, as far as its last missing line. Hands and points are not touched. */
async function putBack(lines: Entry[]): Promise<void> {
  const needed = lines.slice(0, lines.findLastIndex(isMissing) + 1);
  await (await messenger.queue).archivist.addEarlier(saved().book, needed);
}

export const restoreFromPages = (): Promise<void> => putBack(linesOnPages());

/** Puts back the missing lines that an export of this same ledger holds, or says why it cannot. */
export async function restoreFromFile({ ledger }: ExportFile): Promise<`invalid:${string}` | undefined> {
  if (!ledger.some(({ id }) => id === saved().book) || !ledger.some(isMissing)) return "invalid:noLines";
  await putBack(ledger.map((entry) => store.history.get(entry.id) ?? entry));
  return undefined;
}

/** At the GM's word, takes the ledger to be whole as it is now. */
export async function forgetMissingLines(): Promise<void> {
  if (!election.isServing) await election.takeOver();
  await (await messenger.queue).run(() => store.recountLines().then(() => undefined));
}

/** Keeps what is deleted from the ledger's journal for as long as this tab stays open. */
export function keepDeletedPages(): void {
  Hooks.on("deleteJournalEntry", ({ id, pages }) => {
    if (id === JOURNAL_ID) deletedPages.push(...pages);
    changed.fire();
  });
  Hooks.on("deleteJournalEntryPage", (page) => {
    if (page.parent?.id === JOURNAL_ID) deletedPages.push(page);
    changed.fire();
  });
  Hooks.on("createJournalEntry", () => changed.fire());
}
