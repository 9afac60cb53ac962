import * as v from "valibot";
import { flag, str, whole } from "../../rules/fields";
import { isSound, newTable } from "../../rules/pouch/pouch";
import { Entry } from "../../rules/ledger/entry";
import { Table } from "../../rules/records";
import { type Shards, tally } from "../../rules/pouch/shards";
import { at } from "../../util/unknown";
import { formatOf } from "./migrations";
import { forgetProblem, readRecord } from "./problems";
import { follow, Server, server } from "../queue/server";
import { setSetting, setting, settingChanged, startingStock } from "../settings";
import { signal } from "../../util/signal";

export const SoundTable = v.pipe(Table, v.check(isSound, "the hands and the stock do not add up"));

/** The one world setting: the table, and the recent end of its ledger. */
const Saved = v.object({
  rev: whole(),
  by: Server,
  /** Names the pages of the archive that belong to this ledger. An import starts a new book. */
  book: str,
  table: SoundTable,
  ledger: v.array(Entry),
  /** The table before the last entry, for as long as that entry may still have to be reversed. */
  back: v.optional(v.object({ table: Table, book: str })),
  /** The last entry is known to be finished. */
  done: flag,
});
type Saved = v.InferOutput<typeof Saved>;
export type Contents = Omit<Saved, "rev" | "by">;

let accepted: Saved | "damaged" | undefined;
let overwritten = false;

/** A write of the table has been accepted, with the entry that it added, if any. */
export const committed = signal<[Entry | undefined]>();

function blank(stock: Shards): Saved {
  return { rev: 0, by: server(), book: "", table: newTable(stock), ledger: [] };
}

function load(): Saved | "damaged" {
  const raw = setting("table");
  if (at(raw, "fresh") !== true) return readRecord(Saved, raw, "table");
  forgetProblem("table");
  return blank(startingStock());
}

export const isDamaged = (): boolean => (accepted ??= load()) === "damaged";

/** The table as every client has accepted it. A damaged one reads as empty. */
export function saved(): Saved {
  accepted ??= load();
  return accepted === "damaged" ? blank(tally()) : accepted;
}

/** Whether the setting holds a stale write. */
export const needsRepair = (): boolean => overwritten;

/**
 * All clients see claims and writes in one order, so all agree on which count: those of the tab that served when they
 * arrived, each built on the one before. Any other is ignored, and the serving tab writes over it.
 */
function receive(): void {
  const [before, next] = [accepted, load()];
  if (typeof before === "object" && next !== "damaged") {
    if (next.by.epoch > server().epoch) follow(next.by);
    overwritten = next.by.tab !== server().tab || (next.by.tab === before.by.tab && next.rev <= before.rev);
    if (overwritten) return;
  }
  accepted = next;
  if (next === "damaged") return;
  const last = next.ledger.at(-1);
  const known = typeof before !== "object" || before.ledger.some(({ id }) => id === last?.id);
  committed.fire(known ? undefined : last);
}

/** Writes the table in one piece. Only `saved` can say afterwards whether the write counted. */
export const save = (contents: Contents): Promise<unknown> =>
  setSetting("table", { ...contents, format: formatOf("table"), rev: saved().rev + 1, by: server() });

export function watchStore(): void {
  settingChanged.on((key) => {
    if (key === "table") receive();
    else if (typeof accepted === "object" && !accepted.rev) accepted = undefined;
  });
  Hooks.once("setup", saved);
}
