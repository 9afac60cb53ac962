import * as v from "valibot";
import type { Decision } from "../../rules/model/context";
import { flag, str, whole } from "../../rules/model/fields";
import { Entry } from "../../rules/model/entry";
import { allOf, type History, historyOf, since } from "../../rules/model/history";
import { isSound, newTable } from "../../rules/pouch/pouch";
import { type Shards, tally } from "../../rules/model/shards";
import { Table } from "../../rules/model/table";
import { signal } from "../../util/signal";
import { NOBODY, ServingTab } from "../election/election";
import { Changes, changesBetween, withChanges } from "./changes";

export const SoundTable = v.pipe(Table, v.check(isSound, "the hands and the stock do not add up"));

/** The one world setting: the table, and the newest of its ledger. Every client is sent all of it at every write. */
export const Saved = v.object({
  /** The revision. It rises with every write, and no tab accepts one that is not higher than its own. */
  rev: whole(),
  by: ServingTab,
  /** On a write that only repeats the table, over one that did not count: the revision that it repeats. */
  restores: v.optional(whole()),
  /** Names the pages of the archive that belong to this ledger. An import starts a new book. */
  book: str,
  table: SoundTable,
  /** The last entry, and any before it that were not yet in the archive when it was written. */
  ledger: v.array(Entry),
  /** How many lines the whole ledger has, so that it shows when the archive has lost some. */
  lines: v.optional(whole()),
  /** The way back to the table before the last entry, should that entry's writes fail. */
  back: v.optional(v.object({ book: str, changes: Changes })),
  /** The last entry is known to be finished. So is one that is in the archive. */
  done: flag,
});
export type Saved = v.InferOutput<typeof Saved>;
type Contents = Omit<Saved, "rev" | "by" | "restores">;

/** The table of a world in which none has been saved. */
export const blank = (stock: Shards): Saved => ({
  rev: 0,
  by: NOBODY,
  book: "",
  table: newTable(stock),
  ledger: [],
});

interface StorePorts {
  read(): Saved | "damaged";
  write(saved: Saved): Promise<unknown>;
  /** The finished entries of a book. */
  archived(book: string): History;
  /** The tab that serves. */
  servingTab(): ServingTab;
}

/** Another ledger to carry on from, as an import brings. */
export interface Book {
  book: string;
  ledger: Entry[];
}

/** The table and its ledger, as one tab has accepted them. */
export class TableStore {
  /** A write of the table has been accepted, with the entry that it added, if any. */
  readonly committed = signal<[Entry | undefined]>();
  /** The setting has been given a write that does not count. */
  readonly wentStale = signal();
  #accepted: Saved | "damaged" | undefined;
  /** The revision of a write that did not count, for as long as the setting holds it. */
  #staleRev: number | undefined;
  #indexed: { ledger: Entry[]; history: History } | undefined;

  constructor(private readonly ports: StorePorts) {}

  get isDamaged(): boolean {
    return (this.#accepted ??= this.ports.read()) === "damaged";
  }

  /** A damaged table reads as empty. */
  get saved(): Saved {
    this.#accepted ??= this.ports.read();
    return this.#accepted === "damaged" ? blank(tally()) : this.#accepted;
  }

  /** The whole ledger. */
  get history(): History {
    const { ledger, book } = this.saved;
    if (this.#indexed?.ledger !== ledger)
      this.#indexed = { ledger, history: historyOf(ledger, () => this.ports.archived(book)) };
    return this.#indexed.history;
  }

  /** The entries that only the setting holds. */
  get unarchived(): Entry[] {
    const { ledger, book } = this.saved;
    return ledger.filter(({ id }) => !this.ports.archived(book).get(id));
  }

  /** The last entry, unless it is known to be finished. */
  get unfinished(): Entry | undefined {
    const { ledger, done } = this.saved;
    const last = ledger.at(-1);
    return last && !done && this.unarchived.includes(last) ? last : undefined;
  }

  /** Whether the setting holds a write that did not count. */
  get needsRepair(): boolean {
    return this.#staleRev !== undefined;
  }

  /** Reads a table that was never saved again, since it follows the settings for the starting stock. */
  rereadIfBlank(): void {
    if (typeof this.#accepted === "object" && !this.#accepted.rev) this.#accepted = undefined;
  }

  /** Call it when the setting changes. */
  receive(): void {
    const [before, next] = [this.#accepted, this.ports.read()];
    const comparable = typeof before === "object" && next !== "damaged";
    this.#staleRev = comparable && !this.#counts(before, next) ? next.rev : undefined;
    if (this.needsRepair) {
      this.wentStale.fire();
      return;
    }
    this.#accepted = next;
    if (next === "damaged") return;
    const last = next.ledger.at(-1);
    const isNew = comparable && !before.ledger.some(({ id }) => id === last?.id);
    this.committed.fire(isNew ? last : undefined);
  }

  /** Writes a decision's table and entry in one piece. Only `history` can say afterwards whether the write counted. */
  commit({ table, entry }: Decision, onto?: Book): Promise<unknown> {
    const before = this.saved;
    const { book, ledger } = onto ?? { book: before.book || entry.id, ledger: this.unarchived };
    const back = entry.writes.length ? { book: before.book, changes: changesBetween(table, before.table) } : undefined;
    const lines = (onto ? undefined : before.lines) ?? this.#count({ book, ledger });
    return this.#write({ book, table, back, ledger: [...ledger, entry], lines: lines + 1 });
  }

  /** The undo of an import goes back to the ledger that the import replaced, and takes what has happened since along. */
  bookRestoredBy(entry: Entry): Book | undefined {
    if (entry.type !== "undo" || entry.of !== "import") return undefined;
    // An import's book is named for its entry.
    const ledger = since(this.history, this.saved.book);
    const [first] = ledger;
    return { book: (first?.type === "import" && first.replaced?.book) || entry.id, ledger };
  }

  /** How many of the ledger's lines the archive has lost. */
  get missingLines(): number {
    const { lines } = this.saved;
    return lines ? Math.max(0, lines - this.#count(this.saved)) : 0;
  }

  /** Takes the ledger to be whole as it is now. */
  recountLines(): Promise<unknown> {
    const { book, table, ledger, back, done } = this.saved;
    return this.#write({ book, table, ledger, back, done, lines: this.#count(this.saved) });
  }

  #count({ book, ledger }: Book): number {
    return allOf(historyOf(ledger, () => this.ports.archived(book))).length;
  }

  /** Takes the last entry out of the ledger, and puts the table back as it was before it. */
  async dropLastEntry(): Promise<void> {
    const { book, table, back, ledger, lines } = this.saved;
    const earlier = back && v.safeParse(SoundTable, withChanges(table, back.changes));
    if (!back || !earlier?.success) return;
    // An import archives the whole of the ledger that it replaces.
    const rest = back.book === book ? ledger.slice(0, -1) : [];
    const count = back.book === book && lines ? lines - 1 : undefined;
    await this.#write({ book: back.book, table: earlier.output, ledger: rest, lines: count, done: true });
  }

  /** Saves the accepted table: over a write that did not count, or as `table` to save it in today's format. */
  writeAgain(table = this.saved.table): Promise<unknown> {
    const { saved } = this;
    const rev = Math.max(saved.rev, this.#staleRev ?? 0) + 1;
    return this.ports.write({ ...saved, table, rev, by: this.ports.servingTab(), restores: saved.rev });
  }

  #write(contents: Contents): Promise<unknown> {
    return this.ports.write({ ...contents, rev: this.saved.rev + 1, by: this.ports.servingTab() });
  }

  /**
   * All tabs see takeovers and writes in one order, so all agree on which count: those of the tab that served when they
   * arrived. A repair counts whoever sent it, so that a tab which loaded the stale write cannot build on that.
   */
  #counts(before: Saved, next: Saved): boolean {
    return next.rev > before.rev && (next.by.tab === this.ports.servingTab().tab || next.restores !== undefined);
  }
}
