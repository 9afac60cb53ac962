import type { History } from "../../rules/model/history";
import { at } from "../../util/unknown";
import { election } from "../election/serving-tab";
import { setSetting, setting, settingChanged, startingStock } from "../settings";
import { archived, watchJournal } from "./journal";
import { formatOf } from "./migrations";
import { forgetProblem, readRecord } from "./problems";
import { blank, Saved, TableStore } from "./table-store";

function read(): Saved | "damaged" {
  const raw = setting("table");
  if (at(raw, "fresh") !== true) return readRecord(Saved, raw, "table");
  forgetProblem("table");
  return blank(startingStock());
}

/** The world's table, kept in the setting `table`. */
export const store = new TableStore({
  read,
  write: (record) => setSetting("table", { format: formatOf("table"), ...record }),
  archived,
  servingTab: () => election.servingTab,
});

export const committed = store.committed;

export const saved = (): Saved => store.saved;

/** The world's whole ledger: the entries in the journal, and then those in the setting. */
export const history = (): History => store.history;

export function watchStore(): void {
  settingChanged.on((key) => {
    if (key === "table") store.receive();
    else store.rereadIfBlank();
  });
  watchJournal();
  Hooks.once("setup", saved);
}
